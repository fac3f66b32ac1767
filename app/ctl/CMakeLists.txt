find_package(CLI11 REQUIRED)
daybook_program(daybookctl . daybook_site daybook_templates daybook_demo CLI11::CLI11)
