# daybook_qt_code(TARGET headers...)
# Sets up a target of the console, whose compile time is nearly all headers: it precompiles those
# that are named, and compiles each folder as one unit.
function(daybook_qt_code target)
  set_target_properties(${target} PROPERTIES AUTOMOC ON)
  target_precompile_headers(${target} PRIVATE ${ARGN} <algorithm> <chrono> <filesystem> <functional>
                            <stop_token> <boost/describe.hpp> <fmt/core.h>)
  # The time of a window goes inside Qt, so optimising further would only slow the build.
  target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Release>,-Og,-O0>)
  # g++ 12 finds this fault in its own std::stop_source wherever that is not inlined.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(NORMAL_PATH source OUTPUT_VARIABLE folder)
    cmake_path(GET folder PARENT_PATH folder)
    cmake_path(GET folder FILENAME folder)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endforeach()
endfunction()
