find_package(CLI11 REQUIRED)
daybook_program(daybookctl . daybook_site daybook_templates daybook_demo CLI11::CLI11)
# Only this one needs the parser's headers, which are slow.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
