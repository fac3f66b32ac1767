CREATE TABLE daybook_links (name TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;

-- What has come over a link, other than transactions that have a key, so that none is taken twice.
CREATE TABLE daybook_link_marks (
  link TEXT NOT NULL,
  mark INTEGER NOT NULL,
  PRIMARY KEY (link, mark)
) WITHOUT ROWID;

-- Entries that have come, and wait for transactions ahead of them to post.
CREATE TABLE daybook_inbox (id INTEGER PRIMARY KEY, link TEXT NOT NULL, entry TEXT NOT NULL);
CREATE INDEX daybook_inbox_by_link ON daybook_inbox (link);

-- A branch's own transactions by the day in which it posted them: as they came, and as it reported.
CREATE TABLE daybook_link_totals (
  link     TEXT NOT NULL,
  date     TEXT NOT NULL,
  reported INTEGER NOT NULL,
  type     TEXT NOT NULL, -- empty in the row that says that the day was reported
  count    INTEGER NOT NULL,
  amount   INTEGER NOT NULL,
  PRIMARY KEY (link, date, reported, type)
) WITHOUT ROWID;

CREATE TABLE daybook_differences (
  link    TEXT NOT NULL,
  subject TEXT NOT NULL,
  key     TEXT NOT NULL,
  ours    TEXT,
  theirs  TEXT,
  PRIMARY KEY (link, subject, key)
) WITHOUT ROWID;
