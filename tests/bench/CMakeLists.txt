find_package(PostgreSQL REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)

daybook_program(daybook-bench . daybook_protocol PostgreSQL::PostgreSQL SQLite::SQLite3
                ${HIREDIS_LIBRARY} ${PROTON_LIBRARY} Threads::Threads)
target_compile_definitions(daybook-bench PRIVATE
  SQLITE_ENABLE_PREUPDATE_HOOK
  BENCH_SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  BENCH_FIXTURES="$<TARGET_FILE_DIR:programs-fixture-trivial>"
  BENCH_DAYBOOKCTL="${PROJECT_BINARY_DIR}/bin/daybookctl")
add_dependencies(daybook-bench fixture-programs)
