CREATE TABLE item (
  stock_code  TEXT PRIMARY KEY,
  description TEXT NOT NULL,
  department  TEXT NOT NULL,
  price       INTEGER NOT NULL,
  on_hand     INTEGER NOT NULL DEFAULT 0,
  takings     INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE account (
  id      INTEGER PRIMARY KEY,
  name    TEXT NOT NULL,
  balance INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO account (id, name, balance) VALUES
  (101, 'Slipway Café', 48210),
  (102, 'Harbour Sailing Club', 12675),
  (103, 'Net Loft Guest House', 30540),
  (104, 'Ferry Kiosk', 8995),
  (105, 'Chandlers Lane Nursery', 21430),
  (106, 'Lifeboat Station', 5620),
  (107, 'The Capstan Inn', 73385),
  (108, 'Tide Mill Studios', 9950);
