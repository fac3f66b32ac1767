daybook_library(demo . USES daybook_client PRIVATE daybook_site daybook_templates Qt6::Core)
daybook_embed(daybook_demo demo)
# Its close and its jobs are outside programs.
add_dependencies(daybook_demo daybook-host)
