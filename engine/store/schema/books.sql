-- Dates are ISO text, times are milliseconds since 1970 in UTC, and amounts are minor units.

CREATE TABLE daybook_facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE daybook_definitions (
  version INTEGER NOT NULL,
  path    TEXT NOT NULL,
  text    TEXT NOT NULL,
  PRIMARY KEY (version, path)
);

CREATE TABLE daybook_days (date TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;

-- Only ever appended to, in the order of posting. Every further index would be one more page to
-- write in each commit, so it has none.
CREATE TABLE daybook_log (
  position    INTEGER PRIMARY KEY,
  entry       TEXT NOT NULL,
  id          INTEGER,
  type        TEXT NOT NULL,
  key         TEXT NOT NULL,
  origin      TEXT NOT NULL,
  date        TEXT NOT NULL,
  own_date    TEXT NOT NULL,
  amount      INTEGER NOT NULL,
  lines       INTEGER NOT NULL,
  sender      TEXT NOT NULL,
  accepted_at INTEGER NOT NULL,
  logged_at   INTEGER NOT NULL,
  data        TEXT NOT NULL,
  audit       TEXT NOT NULL -- [[master, key, operation, before, after], …]
);

CREATE TABLE daybook_totals (
  date      TEXT NOT NULL,
  origin    TEXT NOT NULL,
  type      TEXT NOT NULL,
  accepted  INTEGER NOT NULL, accepted_amount  INTEGER NOT NULL,
  adjusted  INTEGER NOT NULL, adjusted_amount  INTEGER NOT NULL,
  posted    INTEGER NOT NULL, posted_amount    INTEGER NOT NULL,
  waiting   INTEGER NOT NULL, waiting_amount   INTEGER NOT NULL,
  stuck     INTEGER NOT NULL, stuck_amount     INTEGER NOT NULL,
  discarded INTEGER NOT NULL, discarded_amount INTEGER NOT NULL,
  late      INTEGER NOT NULL,
  credits   INTEGER NOT NULL,
  debits    INTEGER NOT NULL,
  first_position INTEGER,
  last_position  INTEGER,
  register_hash  BLOB NOT NULL, -- a SHA-256 in progress
  PRIMARY KEY (date, origin, type)
) WITHOUT ROWID;

CREATE TABLE daybook_journal (
  id      INTEGER PRIMARY KEY,
  at      INTEGER NOT NULL,
  actor   TEXT NOT NULL,
  action  TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail  TEXT NOT NULL
);
CREATE INDEX daybook_journal_by_subject ON daybook_journal (subject);

CREATE VIEW daybook_register AS
SELECT id, type, key, origin, date, own_date, amount, data,
       strftime('%Y-%m-%dT%H:%M:%S', logged_at / 1000, 'unixepoch')
         || printf('.%03dZ', logged_at % 1000) AS posted_at
FROM daybook_log WHERE entry = 'posted';

CREATE VIEW daybook_audit AS
SELECT iif(log.entry = 'posted', log.id, NULL) AS register_id,
       json_extract(change.value, '$[0]') AS master,
       json_extract(change.value, '$[1]') AS key,
       json_extract(change.value, '$[2]') AS operation,
       json_extract(change.value, '$[3]') AS "before",
       json_extract(change.value, '$[4]') AS "after"
FROM daybook_log AS log, json_each(log.audit) AS change;
