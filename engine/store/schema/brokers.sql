-- The messages that are stuck in brokers' intakes, so that a redelivery is known for one.
CREATE TABLE daybook_invalid_messages (
  item   INTEGER PRIMARY KEY,
  intake TEXT NOT NULL,
  digest TEXT NOT NULL,
  UNIQUE (intake, digest)
);
