-- The files in archive/. Together they hold the log from its start, without a gap. daybook_log may
-- still have some of their entries, which are being removed.
CREATE TABLE daybook_archives (
  last_position  INTEGER PRIMARY KEY,
  first_position INTEGER NOT NULL,
  name           TEXT NOT NULL,
  sha256         TEXT NOT NULL, -- of the file, in hexadecimal
  transactions   INTEGER NOT NULL
);

-- A row for each restore that found unfinished items, whose calls keep the ids that they had.
CREATE TABLE daybook_epochs (epoch TEXT NOT NULL, last_item INTEGER NOT NULL);

CREATE INDEX daybook_steps_with_output ON daybook_steps (at) WHERE output <> '';
