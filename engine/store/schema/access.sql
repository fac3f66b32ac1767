CREATE TABLE daybook_tokens (
  name     TEXT PRIMARY KEY,
  role     TEXT NOT NULL,
  hash     BLOB NOT NULL, -- SHA-256; the token itself is kept nowhere
  added_at INTEGER NOT NULL
) WITHOUT ROWID;
