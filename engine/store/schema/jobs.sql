-- While a job is unfinished it is also an item, with the same id.
CREATE TABLE daybook_jobs (
  id          INTEGER PRIMARY KEY,
  program     TEXT NOT NULL,
  param1      TEXT NOT NULL,
  param2      TEXT NOT NULL,
  queue       TEXT NOT NULL,
  schedule    TEXT,
  actor       TEXT NOT NULL,
  queued_at   INTEGER NOT NULL,
  finished_at INTEGER,
  ending      TEXT
);

CREATE TABLE daybook_schedules (
  name      TEXT PRIMARY KEY,
  last_date TEXT NOT NULL, -- the latest date whose run is dealt with
  last_job  INTEGER,
  held      INTEGER NOT NULL
) WITHOUT ROWID;
