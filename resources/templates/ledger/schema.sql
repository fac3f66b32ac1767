-- The master files. Each is a STRICT table with a primary key. Money is in minor units.

CREATE TABLE account (
  number  TEXT PRIMARY KEY,
  holder  TEXT NOT NULL,
  balance INTEGER NOT NULL DEFAULT 0 CHECK (balance >= 0)
) STRICT;
