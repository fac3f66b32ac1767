# daybook_one_unit(TARGET)
# Compiles its sources together. Most of the time goes on headers, so this halves a first build, and
# the compiler can inline across files.
function(daybook_one_unit target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  # Each source is then included, and GCC takes it for a header with private types.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
endfunction()

# daybook_library(NAME FOLDER [USES targets...] [PRIVATE targets...])
# Makes the sources in FOLDER the static library daybook_NAME.
function(daybook_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES;PRIVATE")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_library(daybook_${name} STATIC ${sources})
  daybook_one_unit(daybook_${name})
  target_include_directories(daybook_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(daybook_${name} PUBLIC ${arg_USES} PRIVATE ${arg_PRIVATE})
endfunction()

# daybook_program(NAME FOLDER targets...)
function(daybook_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  add_executable(${name} ${sources})
  daybook_one_unit(${name})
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
