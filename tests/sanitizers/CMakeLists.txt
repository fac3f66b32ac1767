daybook_program(sanitizer-canary . daybook_test_support)
if(NOT DAYBOOK_SANITIZE)
  set_target_properties(sanitizer-canary PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# canary(SANITIZER FAULT REPORT): the report must fail a test that ignores its child's output and status.
function(canary sanitizer fault report)
  if(DAYBOOK_SANITIZE MATCHES ${sanitizer})
    add_test(NAME sanitizers.${fault} COMMAND sh -c
             "'${launcher}' sh -c '\"$0\" $1 2>/dev/null; true' \"$0\" $1 || echo failed"
             $<TARGET_FILE:sanitizer-canary> ${fault})
    set_tests_properties(sanitizers.${fault} PROPERTIES PASS_REGULAR_EXPRESSION "${report}.*failed")
  endif()
endfunction()

canary(address overrun heap-buffer-overflow)
canary(undefined overflow handle_add_overflow)
canary(thread race "data race")
