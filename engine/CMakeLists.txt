# From the bottom up. tests/engine/layers_test.cpp checks that includes follow the same order.
daybook_library(values values USES Boost::headers fmt::fmt PRIVATE Qt6::Core)
target_compile_definitions(daybook_values PRIVATE DAYBOOK_VERSION="${PROJECT_VERSION}")
daybook_library(tables tables USES daybook_values PRIVATE Qt6::Core ${CSV_LIBRARY})
daybook_library(protocol protocol USES daybook_values PRIVATE Boost::json Qt6::Core)
daybook_library(tls tls USES daybook_values PRIVATE OpenSSL::SSL)
daybook_library(client client USES daybook_protocol daybook_tls PRIVATE Qt6::Core)
daybook_library(loop loop USES daybook_values Threads::Threads spdlog::spdlog)
daybook_library(programs programs USES daybook_loop PRIVATE CURL::libcurl Qt6::Core)
daybook_library(templates templates USES daybook_protocol PRIVATE daybook_tables Qt6::Core)
daybook_embed(daybook_templates templates)

# The engine's tables, a file for each feature, as one string.
file(GLOB schema_files CONFIGURE_DEPENDS store/schema/*.sql)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema_files})
set(schema "")
foreach(file IN LISTS schema_files)
  file(READ ${file} text)
  string(APPEND schema "${text}")
endforeach()
file(CONFIGURE OUTPUT schema.sql.inc CONTENT "R\"sql(@schema@)sql\"" @ONLY)

daybook_library(store store USES daybook_loop PRIVATE SQLite::SQLite3)
target_include_directories(daybook_store PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_precompile_headers(daybook_store PRIVATE
  <algorithm> <any> <chrono> <deque> <filesystem> <functional> <map> <mutex> <set> <span>
  <unordered_map> <boost/describe.hpp> <boost/mp11.hpp> <fmt/core.h>)

# engine_layer(NAME [USES targets...] [PRIVATE targets...]): the folder NAME, above the store.
function(engine_layer name)
  daybook_library(${name} ${name} ${ARGN})
  target_precompile_headers(daybook_${name} REUSE_FROM daybook_store)
  set_property(DIRECTORY APPEND PROPERTY ENGINE_LAYERS daybook_${name})
endfunction()

engine_layer(definitions USES daybook_store PRIVATE tomlplusplus::tomlplusplus)
engine_layer(operations USES daybook_definitions daybook_protocol)
engine_layer(books USES daybook_operations PRIVATE OpenSSL::Crypto)
engine_layer(keys USES daybook_store PRIVATE ${XXHASH_LIBRARY})
engine_layer(scripts USES daybook_books PRIVATE SQLite::SQLite3)
target_compile_definitions(daybook_scripts PRIVATE SQLITE_ENABLE_PREUPDATE_HOOK)
engine_layer(queues USES daybook_scripts daybook_programs)
engine_layer(posting USES daybook_keys daybook_queues
             PRIVATE Qt6::Core simdjson::simdjson SQLite::SQLite3 ${XXHASH_LIBRARY})
engine_layer(masters USES daybook_posting PRIVATE daybook_tables)
engine_layer(stuck USES daybook_posting)
engine_layer(enquiries USES daybook_posting)
engine_layer(alarms USES daybook_queues)
engine_layer(jobs USES daybook_queues)
engine_layer(intake USES daybook_posting daybook_tables)
engine_layer(dispatch USES daybook_queues PRIVATE Qt6::Core simdjson::simdjson)
engine_layer(days USES daybook_posting)
engine_layer(polling USES daybook_days daybook_masters
             PRIVATE OpenSSL::Crypto Qt6::Core simdjson::simdjson ${XXHASH_LIBRARY} ${ZSTD_LIBRARY})
engine_layer(broker USES daybook_polling PRIVATE Qt6::Core ${PROTON_LIBRARY})
engine_layer(upkeep USES daybook_days)
engine_layer(access USES daybook_books PRIVATE OpenSSL::Crypto Qt6::Core)
engine_layer(api USES daybook_access daybook_tls)

get_property(layers DIRECTORY PROPERTY ENGINE_LAYERS)
engine_layer(site USES daybook_client PRIVATE ${layers})
