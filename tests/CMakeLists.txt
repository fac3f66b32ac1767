find_package(Qt6 REQUIRED COMPONENTS Test)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

daybook_library(test_support support USES Qt6::Test daybook_site PRIVATE SQLite::SQLite3)

set(patience 300)
if(DAYBOOK_SANITIZE)
  set(patience 900)
  set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/sanitizers/run)
endif()
add_subdirectory(sanitizers)

# daybook_tests(GROUP MAIN targets...)
# Makes the program GROUP-tests of the sources below the folder GROUP, with a CTest test for each
# *_test.cpp.
function(daybook_tests group main)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${group}/*.cpp ${group}/*.h)
  list(APPEND sources ${CMAKE_CURRENT_SOURCE_DIR}/${main})
  list(REMOVE_DUPLICATES sources)
  add_executable(${group}-tests ${sources})
  daybook_one_unit(${group}-tests)
  set(mocs ${CMAKE_CURRENT_BINARY_DIR}/${group}-moc)
  file(MAKE_DIRECTORY ${mocs})
  target_include_directories(${group}-tests SYSTEM PRIVATE ${mocs})
  target_link_libraries(${group}-tests PRIVATE daybook_test_support ${ARGN})
  target_precompile_headers(${group}-tests PRIVATE <QTest> <filesystem>)
  # The tests' own code is not where the time goes, and optimising it doubles the build.
  target_compile_options(${group}-tests PRIVATE -O0)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE ".*/(.*)_test\\.cpp$" "\\1" name ${source})
    add_custom_command(
      OUTPUT ${mocs}/${name}_test.moc DEPENDS ${source}
      COMMAND ${PROJECT_SOURCE_DIR}/cmake/moc-test.sh $<TARGET_FILE:Qt6::moc> ${source}
              ${mocs}/${name}_test.moc VERBATIM)
    list(APPEND generated ${mocs}/${name}_test.moc)
    add_test(NAME ${group}.${name} COMMAND ${launcher} $<TARGET_FILE:${group}-tests> ${name})
    set_tests_properties(${group}.${name} PROPERTIES TIMEOUT ${patience}
                         ENVIRONMENT QTEST_FUNCTION_TIMEOUT=${patience}000)
  endforeach()
  # As sources of the program they would wait for its libraries, and lint would compile the engine.
  add_custom_target(${group}-mocs DEPENDS ${generated})
  add_dependencies(${group}-tests ${group}-mocs)
endfunction()

daybook_tests(tables main.cpp daybook_tables)
daybook_tests(scenarios main.cpp daybook_demo)
add_dependencies(scenarios-tests product)
set_property(SOURCE support/program.cpp PROPERTY COMPILE_DEFINITIONS
             DAYBOOK_SOURCE="${PROJECT_SOURCE_DIR}" DAYBOOK_BIN="${PROJECT_BINARY_DIR}/bin")

daybook_tests(gui gui/main.cpp daybook_views daybook_local_host daybook_site)
target_compile_definitions(gui-tests PRIVATE DAYBOOK_SHARED="${PROJECT_SOURCE_DIR}/../shared")
target_precompile_headers(gui-tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/gui/desk.h)

if(DAYBOOK_BENCH)
  daybook_program(console-pace pace daybook_views daybook_local_host Qt6::Test)
  add_subdirectory(bench)
endif()

set(FIXTURE_FOLDER ${PROJECT_BINARY_DIR}/tests/fixtures)
add_subdirectory(programs/fixtures)
target_link_libraries(daybook_test_support PRIVATE OpenSSL::SSL)
daybook_tests(programs main.cpp daybook_programs)
add_dependencies(programs-tests fixture-programs)

daybook_tests(engine main.cpp daybook_days SQLite::SQLite3)
target_compile_definitions(engine-tests PRIVATE DAYBOOK_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(engine-tests fixture-programs)
daybook_tests(dispatch main.cpp daybook_dispatch)
daybook_tests(intake main.cpp daybook_templates daybook_tables)
target_compile_definitions(intake-tests PRIVATE
                           DAYBOOK_REAL_DATA="${PROJECT_SOURCE_DIR}/../shared/data/retail")
daybook_tests(polling main.cpp)
daybook_tests(api main.cpp daybook_api)
daybook_tests(manual main.cpp)
daybook_tests(durability main.cpp daybook_upkeep SQLite::SQLite3)
add_dependencies(durability-tests fixture-programs)
if(DAYBOOK_SANITIZE MATCHES fuzzer)
  add_subdirectory(fuzz)
else()
  # For lint alone. Each has the same entry point, so each is a unit of its own.
  file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
  add_library(fuzz-targets OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
  set_target_properties(fuzz-targets PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(fuzz-targets PRIVATE daybook_polling)
endif()
daybook_tests(broker main.cpp)
