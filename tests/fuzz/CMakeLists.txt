# fuzz_target(NAME targets...): the program fuzz-NAME, of NAME.cpp.
function(fuzz_target name)
  add_executable(fuzz-${name} ${name}.cpp)
  target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

fuzz_target(values daybook_values)
fuzz_target(tables daybook_tables)
fuzz_target(transactions daybook_posting)
fuzz_target(host daybook_programs)
fuzz_target(packets daybook_polling)
