# daybook_batches(TARGET)
# Compiles the sources several at a time, since most of a file's compile time is its headers. The
# batches are small enough that one edit stays quick to build.
function(daybook_batches target)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
  endif()
  # A batch includes each source, which GCC then takes for a header with private types.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# daybook_library(NAME FOLDER [USES targets...] [PRIVATE targets...])
# Makes the sources in FOLDER the static library daybook_NAME.
function(daybook_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(daybook_${name} STATIC ${sources})
  target_include_directories(daybook_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(daybook_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
  daybook_batches(daybook_${name})
endfunction()

# daybook_program(NAME FOLDER targets...)
function(daybook_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_executable(${name} ${sources})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# daybook_embed(TARGET FOLDER)
# Builds the files below resources/FOLDER into TARGET, as the Qt resources :/FOLDER.
function(daybook_embed target folder)
  set(base ${PROJECT_SOURCE_DIR}/resources)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${base}/${folder}/*)
  qt_add_resources(${target} ${folder} PREFIX / BASE ${base} FILES ${files})
endfunction()
