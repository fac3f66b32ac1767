# The innermost loops. Optimising the rest would cost more time to build than it gives back.
foreach(library values tables protocol)
  target_compile_options(daybook_${library} PRIVATE -O1)
endforeach()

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
