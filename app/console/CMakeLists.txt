# The GUI tests use the same host.
add_library(daybook_local_host STATIC local_host.cpp)
target_include_directories(daybook_local_host PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(daybook_local_host PRIVATE daybook_site daybook_demo daybook_templates)

add_executable(daybook main.cpp)
target_link_libraries(daybook PRIVATE daybook_views daybook_local_host)
target_compile_options(daybook PRIVATE -O0)
