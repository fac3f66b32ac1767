include(GNUInstallDirs)

# It takes only plain objects from the engine's libraries, so Qt and libcurl are not loaded.
daybook_program(daybook-host . daybook_programs ${CMAKE_DL_LIBS})
# The functions behind daybook/job.h, and nothing else that a library's own names could meet.
target_link_options(daybook-host PRIVATE
  LINKER:--export-dynamic-symbol=daybook_job_host_input
  LINKER:--export-dynamic-symbol=daybook_job_host_output
  LINKER:--export-dynamic-symbol=daybook_job_host_fail)

install(TARGETS daybook-host DESTINATION libexec/daybook)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/daybook TYPE INCLUDE)
