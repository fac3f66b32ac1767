/* Awards a loyalty point for each item sold. One source, two kinds of program:
 *
 *   cc -shared -fPIC loyalty.c -o programs/LOYALTY.so       run = "LOYALTY.DLL"
 *   cc -DDAYBOOK_EXECUTABLE loyalty.c -o programs/LOYALTY   run = "LOYALTY"
 *
 * Its `then` script gets the result's members as @points and @calls. */
#include <daybook/job.h>
#include <sqlite3.h>

/* In a library these last from call to call, which is what makes it fast. In an executable every
 * call starts afresh. Code that is right both ways assumes neither. */
static sqlite3* connection;
static sqlite3_stmt* award;
static long calls;

/* SQLite stands for whatever is slow to connect to, and reads the JSON as well. */
static int connectOnce(void) {
  const char* sql =
      "SELECT json_object('points', quantity, 'calls', ?2)"
      " FROM (SELECT json_extract(?1, '$.data.quantity') AS quantity) WHERE quantity > 0";
  return award || (sqlite3_open(":memory:", &connection) == SQLITE_OK &&
                   sqlite3_prepare_v2(connection, sql, -1, &award, NULL) == SQLITE_OK);
}

/* NOLINTNEXTLINE(readability-*): Daybook fixes the signature */
void VA_Main(char* param1, char* param2, long* idJob) {
  (void)fprintf(stderr, "item %ld is %s %s\n", *idJob, param2, param1);
  if (!connectOnce()) {
    daybook_job_fail(DAYBOOK_JOB_TRY_LATER, sqlite3_errmsg(connection));
    return;
  }

  sqlite3_bind_text(award, 1, daybook_job_input(), -1, SQLITE_STATIC);
  sqlite3_bind_int64(award, 2, ++calls);
  if (sqlite3_step(award) == SQLITE_ROW) {
    daybook_job_output((const char*)sqlite3_column_text(award, 0));
  } else {
    daybook_job_fail(1, "points need a quantity above zero");
  }

  /* Nothing of this call may reach the next: no open statement, transaction or pointer to input. */
  sqlite3_reset(award);
  sqlite3_clear_bindings(award);
}
