-- The latest run of each day's close. The day's state is in daybook_days.
CREATE TABLE daybook_closes (
  date        TEXT PRIMARY KEY,
  run         INTEGER NOT NULL,
  mode        TEXT NOT NULL,
  forced      INTEGER NOT NULL,
  actor       TEXT NOT NULL,
  started_at  INTEGER,
  drained_at  INTEGER,
  finished_at INTEGER,
  failure     TEXT NOT NULL,
  seal        TEXT
) WITHOUT ROWID;

CREATE TABLE daybook_targets (
  date          TEXT NOT NULL,
  place         INTEGER NOT NULL,
  name          TEXT NOT NULL,
  message_id    TEXT NOT NULL,
  state         TEXT NOT NULL,
  run           INTEGER NOT NULL,
  answered_runs TEXT NOT NULL, -- a JSON array
  code          INTEGER,
  message       TEXT NOT NULL,
  result        TEXT,
  sent_at       INTEGER,
  answered_at   INTEGER,
  PRIMARY KEY (date, place)
) WITHOUT ROWID;
CREATE INDEX daybook_targets_by_message ON daybook_targets (message_id);

CREATE TABLE daybook_held_over (
  date     TEXT NOT NULL,
  item     INTEGER NOT NULL,
  type     TEXT NOT NULL,
  key      TEXT NOT NULL,
  origin   TEXT NOT NULL,
  own_date TEXT NOT NULL,
  amount   INTEGER NOT NULL,
  PRIMARY KEY (date, item)
) WITHOUT ROWID;
