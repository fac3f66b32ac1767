cmake_minimum_required(VERSION 3.25)
project(Daybook VERSION 0.1.0 LANGUAGES C CXX)

option(DAYBOOK_TESTS "Build the tests" ON)
option(DAYBOOK_BENCH "Build the benchmark, which needs the peers' client libraries" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/QtCode.cmake)

add_subdirectory(engine)
add_subdirectory(demo)
add_subdirectory(app/ctl)
add_subdirectory(resources/icons)
add_subdirectory(models)
add_subdirectory(views)
add_subdirectory(app/console)
add_subdirectory(app/host)

if(DAYBOOK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
