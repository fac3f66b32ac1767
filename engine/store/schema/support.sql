-- Which entries of the log changed each master record, up to the fact `history_indexed`.
CREATE TABLE daybook_record_history (
  master   TEXT NOT NULL,
  key      TEXT NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (master, key, position)
) WITHOUT ROWID;

-- An edited transaction, as it was sent.
CREATE TABLE daybook_originals (
  item  INTEGER PRIMARY KEY,
  edits INTEGER NOT NULL,
  data  TEXT NOT NULL
);

CREATE TABLE daybook_alarms (
  id              INTEGER PRIMARY KEY,
  kind            TEXT NOT NULL,
  subject         TEXT NOT NULL,
  message         TEXT NOT NULL, -- as it was when raised
  raised_at       INTEGER NOT NULL,
  acknowledged_at INTEGER,
  acknowledged_by TEXT,
  cleared_at      INTEGER
);
CREATE UNIQUE INDEX daybook_open_alarms ON daybook_alarms (kind, subject) WHERE cleared_at IS NULL;
