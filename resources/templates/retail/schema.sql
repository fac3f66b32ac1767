-- The master files. Each is a STRICT table with a primary key. Money is in minor units.

CREATE TABLE item (
  stock_code  TEXT PRIMARY KEY,
  description TEXT,
  price       INTEGER,
  on_hand     INTEGER NOT NULL DEFAULT 0,
  sales       INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE customer (
  id      INTEGER PRIMARY KEY,
  country TEXT NOT NULL,
  balance INTEGER NOT NULL DEFAULT 0
) STRICT;
