/* What a C or C++ program needs in order to be called by Daybook. There is nothing to link.
 *
 * Write VA_Main, and build the same source as either kind of program:
 *
 *   cc -shared -fPIC charge.c -o programs/CHARGE.so       run = "CHARGE.DLL"
 *   cc -DDAYBOOK_EXECUTABLE charge.c -o programs/CHARGE   run = "CHARGE"
 *
 * DAYBOOK_EXECUTABLE supplies a main(); leave it out if you have your own. Call the daybook_job_
 * functions only while VA_Main runs, and from one thread at a time. */
#ifndef DAYBOOK_JOB_H
#define DAYBOOK_JOB_H

/* NOLINTBEGIN(modernize-*,misc-definitions-in-headers): this is C, and has no library behind it */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)
/* Your program. Returning is success, unless it has called daybook_job_fail. */
void VA_Main(char* param1, char* param2, long* idJob); /* NOLINT(readability-identifier-naming) */
#pragma GCC visibility pop

/* The code for "I did nothing; try again later". Any other is a refusal. */
enum { DAYBOOK_JOB_TRY_LATER = 75 };

/* The call's input as UTF-8 text. It is never null, and lasts until VA_Main returns. */
static inline const char* daybook_job_input(void);
/* Gives the call's result, a JSON object, which is copied. Several pieces are joined. */
static inline void daybook_job_output(const char* json);
/* Makes the call fail, with a code from 1 to 255 (any other counts as 1) and a message of one line.
 * It returns, and so should VA_Main. */
static inline void daybook_job_fail(int code, const char* message);

/* The rest is how it works. The process that loads a library defines these three; in an executable
 * they are null, and the standard streams serve instead. */
#pragma GCC visibility push(default)
__attribute__((weak)) const char* daybook_job_host_input(void);
__attribute__((weak)) void daybook_job_host_output(const char* json);
__attribute__((weak)) void daybook_job_host_fail(int code, const char* message);
#pragma GCC visibility pop

/* Weak, so that all the sources of one executable share it. */
struct DaybookJob {
  char* input;
  int code;
  char message[1024];
};
extern struct DaybookJob daybook_job_state;
__attribute__((weak)) struct DaybookJob daybook_job_state;

/* Runs at exit, so that the failure counts whatever main returns, and is the last line printed. */
static inline void daybook_job_exit_failed(void) {
  (void)fflush(NULL);
  (void)fprintf(stderr, "\n%s\n", daybook_job_state.message);
  (void)fflush(stderr);
  _Exit(daybook_job_state.code);
}

static inline void daybook_job_fail(int code, const char* message) {
  const int status = code >= 1 && code <= 255 ? code : 1;
  const char* text = message ? message : "";
  size_t size = 0;
  if (daybook_job_host_fail) {
    daybook_job_host_fail(status, text);
    return;
  }
  for (; text[size] && size + 1 < sizeof daybook_job_state.message; ++size) {
    daybook_job_state.message[size] = text[size];
  }
  daybook_job_state.message[size] = '\0';
  daybook_job_state.code = status;
  if (atexit(daybook_job_exit_failed) != 0) {
    daybook_job_exit_failed();
  }
}

static inline const char* daybook_job_input(void) {
  size_t size = 0;
  size_t room = 0;
  if (daybook_job_host_input) {
    return daybook_job_host_input();
  }
  if (daybook_job_state.input) {
    return daybook_job_state.input;
  }
  while (size == room) {
    void* larger = NULL;
    room = room * 2 + 4096;
    larger = realloc(daybook_job_state.input, room + 1);
    if (!larger) {
      abort();
    }
#ifdef __cplusplus
    daybook_job_state.input = static_cast<char*>(larger);
#else
    daybook_job_state.input = larger;
#endif
    size += fread(daybook_job_state.input + size, 1, room - size, stdin);
  }
  /* Half an input must not pass for the whole. */
  if (ferror(stdin)) {
    abort();
  }
  daybook_job_state.input[size] = '\0';
  return daybook_job_state.input;
}

static inline void daybook_job_output(const char* json) {
  const char* text = json ? json : "";
  if (daybook_job_host_output) {
    daybook_job_host_output(text);
  } else {
    (void)fputs(text, stdout);
  }
}

#ifdef __cplusplus
}
#endif

#ifdef DAYBOOK_EXECUTABLE
__attribute__((weak)) int main(int argc, char** argv) {
  long id = 0;
  if (argc < 4) {
    (void)fprintf(stderr, "usage: %s PARAM1 PARAM2 ID < INPUT\n", argv[0]);
    return 2;
  }
  id = strtol(argv[argc - 1], NULL, 10);
  VA_Main(argv[argc - 3], argv[argc - 2], &id);
  return 0;
}
#endif
/* NOLINTEND(modernize-*,misc-definitions-in-headers) */

#endif
