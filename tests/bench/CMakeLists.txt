find_package(PostgreSQL REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)
find_library(RABBITMQ_LIBRARY rabbitmq REQUIRED)

daybook_program(daybook-bench . daybook_client PostgreSQL::PostgreSQL SQLite::SQLite3
                ${HIREDIS_LIBRARY} ${PROTON_LIBRARY} ${RABBITMQ_LIBRARY} Threads::Threads OpenSSL::SSL)
target_sources(daybook-bench PRIVATE ../support/http_server.cpp)
target_compile_definitions(daybook-bench PRIVATE
  SQLITE_ENABLE_PREUPDATE_HOOK
  BENCH_SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  BENCH_FIXTURES="$<TARGET_FILE_DIR:programs-fixture-trivial>"
  BENCH_CONSOLE_PACE="$<TARGET_FILE:console-pace>"
  BENCH_DAYBOOKCTL="${PROJECT_BINARY_DIR}/bin/daybookctl")
add_dependencies(daybook-bench console-pace fixture-programs)
