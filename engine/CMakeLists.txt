# From the bottom up. tests/layers_test.cpp checks that includes follow the same order.
daybook_library(values values USES Boost::headers fmt::fmt PRIVATE Qt6::Core)
target_compile_definitions(daybook_values PRIVATE DAYBOOK_VERSION="${PROJECT_VERSION}")
daybook_library(tables tables USES daybook_values PRIVATE Qt6::Core ${CSV_LIBRARY})
daybook_library(protocol protocol USES daybook_values PRIVATE Boost::json)
daybook_library(client client USES daybook_protocol)
daybook_library(loop loop USES daybook_values Threads::Threads spdlog::spdlog)
daybook_library(templates templates USES daybook_values PRIVATE Qt6::Core)
daybook_embed(daybook_templates templates)
