daybook_program(daybook-host . Boost::headers fmt::fmt ${CMAKE_DL_LIBS})
# Three of the engine's sources, and not their libraries, which would bring Qt and libcurl along.
target_sources(daybook-host PRIVATE
  ${PROJECT_SOURCE_DIR}/engine/programs/spawn.cpp
  ${PROJECT_SOURCE_DIR}/engine/values/descriptor.cpp
  ${PROJECT_SOURCE_DIR}/engine/values/error.cpp)
# The functions behind daybook/job.h, and nothing else that a library's own names could meet.
target_link_options(daybook-host PRIVATE
  LINKER:--export-dynamic-symbol=daybook_job_host_input
  LINKER:--export-dynamic-symbol=daybook_job_host_output
  LINKER:--export-dynamic-symbol=daybook_job_host_fail)
