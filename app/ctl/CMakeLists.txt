find_package(CLI11 REQUIRED)
daybook_program(daybookctl . daybook_site daybook_templates daybook_demo CLI11::CLI11)
# CLI11 is large, runs once, and takes three times as long to compile when optimised.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
