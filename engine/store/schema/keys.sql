-- Every transaction ever accepted, as records of a name and an entry. The latest are here as they
-- came, a row for each commit.
CREATE TABLE daybook_recent_keys (records BLOB NOT NULL);

-- The rest are in sorted runs, a row for each block.
CREATE TABLE daybook_keys (
  run       INTEGER NOT NULL,
  last_name BLOB NOT NULL,
  records   BLOB NOT NULL,
  UNIQUE (run, last_name)
);

CREATE TABLE daybook_key_runs (
  run          INTEGER PRIMARY KEY,
  keys         INTEGER NOT NULL,
  last_name    BLOB NOT NULL,
  merging_into INTEGER
);

-- A record never changes, so the place in the log of what had to queue is kept here.
CREATE TABLE daybook_positions (id INTEGER PRIMARY KEY, position INTEGER NOT NULL);
