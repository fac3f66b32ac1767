CREATE TABLE daybook_events (
  name      TEXT PRIMARY KEY,
  raised    INTEGER NOT NULL,
  delivered INTEGER NOT NULL,
  raised_at INTEGER
) WITHOUT ROWID;

-- Only the latest finished deliveries. Unfinished ones are items.
CREATE TABLE daybook_deliveries (
  sequence    INTEGER PRIMARY KEY,
  id          INTEGER NOT NULL,
  event       TEXT NOT NULL,
  event_id    TEXT NOT NULL,
  program     TEXT NOT NULL,
  queue       TEXT NOT NULL,
  outcome     TEXT NOT NULL,
  raised_at   INTEGER NOT NULL,
  finished_at INTEGER NOT NULL,
  data        TEXT NOT NULL
);

-- Each watched file, as its last event described it.
CREATE TABLE daybook_watched_files (
  event TEXT NOT NULL,
  name  TEXT NOT NULL,
  stamp TEXT NOT NULL,
  PRIMARY KEY (event, name)
) WITHOUT ROWID;
