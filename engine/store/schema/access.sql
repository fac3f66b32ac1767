CREATE TABLE daybook_tokens (
  name     TEXT PRIMARY KEY,
  role     TEXT NOT NULL,
  hash     BLOB NOT NULL, -- SHA-256; the token itself is kept nowhere
  added_at INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE daybook_users (
  name         TEXT PRIMARY KEY COLLATE NOCASE,
  role         TEXT NOT NULL,
  password     TEXT NOT NULL, -- scrypt's costs, the salt and the hash
  added_at     INTEGER NOT NULL,
  signed_in_at INTEGER
) WITHOUT ROWID;

-- Stored, so that a console stays signed in while the engine restarts.
CREATE TABLE daybook_sessions (
  hash       BLOB PRIMARY KEY,
  name       TEXT NOT NULL COLLATE NOCASE,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
