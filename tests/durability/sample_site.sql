PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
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
CREATE TABLE daybook_sessions (
  hash       BLOB PRIMARY KEY,
  name       TEXT NOT NULL COLLATE NOCASE,
  expires_at INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE daybook_facts (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
INSERT INTO daybook_facts VALUES('current_date','2026-03-03');
INSERT INTO daybook_facts VALUES('epoch','7ffe62e0cf3e');
INSERT INTO daybook_facts VALUES('last_id',9);
CREATE TABLE daybook_definitions (
  version INTEGER NOT NULL,
  path    TEXT NOT NULL,
  text    TEXT NOT NULL,
  PRIMARY KEY (version, path)
);
INSERT INTO daybook_definitions VALUES(1,'post.sql',replace('UPDATE till SET cash = cash + :price;\n','\n',char(10)));
INSERT INTO daybook_definitions VALUES(1,'schema.sql',replace('CREATE TABLE till (id INTEGER PRIMARY KEY, cash INTEGER NOT NULL CHECK (cash >= 0)) STRICT;\nINSERT INTO till VALUES (1, 0);\n','\n',char(10)));
INSERT INTO daybook_definitions VALUES(1,'site.toml',replace('site = { id = "sample", time_zone = "UTC", currency = "GBP", first_day = 2026-03-02, schema = ["schema.sql"] }\nqueue = { sales = { order = "ordered" }, charges = {} }\ntype.sale = { queue = "sales", program = "post", amount = ":price", fields = { price = "money" } }\ntype.charge = { queue = "charges", program = "bank", amount = ":price", fields = { price = "money" } }\nprogram.post = { sql = "post.sql" }\nprogram.bank = { run = "bank", backoff = "1h" }\njob.nightly = { program = "bank", at = "03:00" }\nevent.paged = { adapters = [{ program = "bank" }] }\n','\n',char(10)));
CREATE TABLE daybook_days (date TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO daybook_days VALUES('2026-03-02','complete');
INSERT INTO daybook_days VALUES('2026-03-03','open');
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
INSERT INTO daybook_log VALUES(1,'posted',1,'sale','sealed','sample','2026-03-02','2026-03-02',1000,1,'root',1798948239451,1798948239451,'{"price":"10.00"}','[["till",1,"alter",{"cash":0},{"cash":1000}]]');
CREATE TABLE daybook_keys (
  key      TEXT NOT NULL,
  type     TEXT NOT NULL,
  origin   TEXT NOT NULL,
  id       INTEGER NOT NULL,
  digest   INTEGER NOT NULL, -- of the values first sent
  own_date TEXT NOT NULL,
  position INTEGER NOT NULL, -- means nothing while an item has this id
  PRIMARY KEY (key, type, origin)
) WITHOUT ROWID;
INSERT INTO daybook_keys VALUES('behind','sale','sample',3,-2837990509988703217,'2026-03-03',2);
INSERT INTO daybook_keys VALUES('later','charge','sample',4,-3948993181041357620,'2026-03-03',2);
INSERT INTO daybook_keys VALUES('ready','charge','sample',6,1910800840992195217,'2026-03-03',2);
INSERT INTO daybook_keys VALUES('running','charge','sample',5,364448379155398079,'2026-03-03',2);
INSERT INTO daybook_keys VALUES('sealed','sale','sample',1,3800299960335068576,'2026-03-02',1);
INSERT INTO daybook_keys VALUES('stuck','sale','sample',2,6131655454905044755,'2026-03-03',2);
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
INSERT INTO daybook_totals VALUES('2026-03-02','sample','sale',1,1000,0,0,1,1000,0,0,0,0,0,0,0,1000,0,1,1,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd1900000000000001c831097365616c656409323032362d30332d303209313030300931373938393438323339343531097b227072696365223a2231302e3030227d0a');
INSERT INTO daybook_totals VALUES('2026-03-03','sample','charge',3,900,0,0,0,0,3,900,0,0,0,0,0,900,0,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
INSERT INTO daybook_totals VALUES('2026-03-03','sample','sale',2,-4900,0,0,0,0,1,100,1,-5000,0,0,0,100,-5000,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
CREATE TABLE daybook_journal (
  id      INTEGER PRIMARY KEY,
  at      INTEGER NOT NULL,
  actor   TEXT NOT NULL,
  action  TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail  TEXT NOT NULL
);
INSERT INTO daybook_journal VALUES(1,1798948239422,'root','applied','definitions','version 1: added event.paged, added job.nightly, added program.bank, added program.post, added queue.charges, added queue.sales, added site, added type.charge, added type.sale, added post.sql, added schema.sql, added site.toml');
INSERT INTO daybook_journal VALUES(2,1798948239451,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(3,1798948239461,'root','began the end of','day 2026-03-02','');
INSERT INTO daybook_journal VALUES(4,1798948239462,'Daybook','completed','day 2026-03-02','seal 2f012b2054fc13a3c6f4ec9eae9eb17555bd51fb403fc7872e0b1eb8f490f61b');
INSERT INTO daybook_journal VALUES(5,1798948239475,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(6,1798948239486,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(7,1798948239498,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(8,1798948239513,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(9,1798948239526,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(10,1798948239538,'root','queued','job 7','bank');
INSERT INTO daybook_journal VALUES(11,1798948239551,'root','queued','job 8','bank');
INSERT INTO daybook_journal VALUES(12,1798948239634,'root','held','job 8','');
INSERT INTO daybook_journal VALUES(13,1798948239646,'root','cancelled','monitor IBEV.UNORDERED.DISPATCH.QUEUE','');
CREATE TABLE daybook_invalid_messages (
  item   INTEGER PRIMARY KEY,
  intake TEXT NOT NULL,
  digest TEXT NOT NULL,
  UNIQUE (intake, digest)
);
CREATE TABLE daybook_closes (
  date        TEXT PRIMARY KEY,
  run         INTEGER NOT NULL,
  mode        TEXT NOT NULL,
  forced      INTEGER NOT NULL,
  actor       TEXT NOT NULL,
  started_at  INTEGER,
  drained_at  INTEGER,
  finished_at INTEGER,
  failure     TEXT NOT NULL,
  seal        TEXT
) WITHOUT ROWID;
INSERT INTO daybook_closes VALUES('2026-03-02',1,'sync',0,'root',1798948239461,1798948239462,1798948239462,'','2f012b2054fc13a3c6f4ec9eae9eb17555bd51fb403fc7872e0b1eb8f490f61b');
CREATE TABLE daybook_targets (
  date          TEXT NOT NULL,
  place         INTEGER NOT NULL,
  name          TEXT NOT NULL,
  message_id    TEXT NOT NULL,
  state         TEXT NOT NULL,
  run           INTEGER NOT NULL,
  answered_runs TEXT NOT NULL, -- a JSON array
  code          INTEGER,
  message       TEXT NOT NULL,
  result        TEXT,
  sent_at       INTEGER,
  answered_at   INTEGER,
  PRIMARY KEY (date, place)
) WITHOUT ROWID;
CREATE TABLE daybook_held_over (
  date     TEXT NOT NULL,
  item     INTEGER NOT NULL,
  type     TEXT NOT NULL,
  key      TEXT NOT NULL,
  origin   TEXT NOT NULL,
  own_date TEXT NOT NULL,
  amount   INTEGER NOT NULL,
  PRIMARY KEY (date, item)
) WITHOUT ROWID;
CREATE TABLE daybook_events (
  name      TEXT PRIMARY KEY,
  raised    INTEGER NOT NULL,
  delivered INTEGER NOT NULL,
  raised_at INTEGER
) WITHOUT ROWID;
INSERT INTO daybook_events VALUES('paged',1,0,1798948239658);
CREATE TABLE daybook_deliveries (
  sequence    INTEGER PRIMARY KEY,
  id          INTEGER NOT NULL,
  event       TEXT NOT NULL,
  event_id    TEXT NOT NULL,
  program     TEXT NOT NULL,
  queue       TEXT NOT NULL,
  outcome     TEXT NOT NULL,
  raised_at   INTEGER NOT NULL,
  finished_at INTEGER NOT NULL,
  data        TEXT NOT NULL
);
CREATE TABLE daybook_watched_files (
  event TEXT NOT NULL,
  name  TEXT NOT NULL,
  stamp TEXT NOT NULL,
  PRIMARY KEY (event, name)
) WITHOUT ROWID;
CREATE TABLE daybook_jobs (
  id          INTEGER PRIMARY KEY,
  program     TEXT NOT NULL,
  param1      TEXT NOT NULL,
  param2      TEXT NOT NULL,
  queue       TEXT NOT NULL,
  schedule    TEXT,
  actor       TEXT NOT NULL,
  queued_at   INTEGER NOT NULL,
  finished_at INTEGER,
  ending      TEXT
);
INSERT INTO daybook_jobs VALUES(7,'bank','scheduled','','jobs',NULL,'root',1798948239538,NULL,NULL);
INSERT INTO daybook_jobs VALUES(8,'bank','held','','jobs',NULL,'root',1798948239551,NULL,NULL);
CREATE TABLE daybook_schedules (
  name      TEXT PRIMARY KEY,
  last_date TEXT NOT NULL, -- the latest date whose run is dealt with
  last_job  INTEGER,
  held      INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO daybook_schedules VALUES('nightly','2027-01-03',NULL,0);
CREATE TABLE daybook_links (name TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE daybook_link_marks (
  link TEXT NOT NULL,
  mark INTEGER NOT NULL,
  PRIMARY KEY (link, mark)
) WITHOUT ROWID;
CREATE TABLE daybook_inbox (id INTEGER PRIMARY KEY, link TEXT NOT NULL, entry TEXT NOT NULL);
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
CREATE TABLE daybook_monitors (
  queue         TEXT PRIMARY KEY,
  switch        TEXT NOT NULL,
  actor         TEXT NOT NULL,
  since         INTEGER NOT NULL,
  why           TEXT NOT NULL,
  until_restart INTEGER NOT NULL,
  stop_after    INTEGER, -- the last item ahead of a SHUTDOWN message
  stop_actor    TEXT NOT NULL,
  workers       INTEGER, -- in place of the definition's
  failures      INTEGER NOT NULL,
  -- How many items are in each state, so that nothing ever counts them.
  ready INTEGER NOT NULL, behind INTEGER NOT NULL, backing_off INTEGER NOT NULL,
  running INTEGER NOT NULL, scheduled INTEGER NOT NULL, held INTEGER NOT NULL,
  stuck INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO daybook_monitors VALUES('IBEV.UNORDERED.DISPATCH.QUEUE','cancelled','root',1798948239646,'',1,NULL,'',NULL,0,1,0,0,0,0,0,0);
INSERT INTO daybook_monitors VALUES('charges','on','Daybook',1798948239439,'autostart',1,NULL,'',NULL,0,1,0,1,1,0,0,0);
INSERT INTO daybook_monitors VALUES('jobs','on','Daybook',1798948239439,'autostart',1,NULL,'',NULL,0,0,0,0,0,1,1,0);
INSERT INTO daybook_monitors VALUES('sales','on','Daybook',1798948239439,'autostart',1,NULL,'',NULL,0,0,1,0,0,0,0,1);
CREATE TABLE daybook_items (
  id          INTEGER PRIMARY KEY,
  queue       TEXT NOT NULL,
  state       TEXT NOT NULL,
  lane        TEXT,
  kind        TEXT NOT NULL,
  type        TEXT NOT NULL,
  key         TEXT NOT NULL,
  origin      TEXT NOT NULL,
  date        TEXT NOT NULL,
  own_date    TEXT NOT NULL,
  amount      INTEGER NOT NULL,
  lines       INTEGER NOT NULL,
  sender      TEXT NOT NULL,
  accepted_at INTEGER NOT NULL,
  changed_at  INTEGER NOT NULL,
  due_at      INTEGER,
  attempts    INTEGER NOT NULL,
  refusals    INTEGER NOT NULL,
  uncertain   INTEGER NOT NULL,
  class       TEXT,
  cause       TEXT,
  message     TEXT NOT NULL,
  result      TEXT,
  data        TEXT NOT NULL
);
INSERT INTO daybook_items VALUES(2,'sales','stuck','','transaction','sale','stuck','sample','2026-03-03','2026-03-03',-5000,1,'root',1798948239474,1798948239474,NULL,1,0,0,'refused','CHECK constraint failed: cash >= … (post.sql:1)','CHECK constraint failed: cash >= 0 (post.sql:1)',NULL,'{"price":"-50.00"}');
INSERT INTO daybook_items VALUES(3,'sales','behind','','transaction','sale','behind','sample','2026-03-03','2026-03-03',100,1,'root',1798948239486,1798948239486,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"1.00"}');
INSERT INTO daybook_items VALUES(4,'charges','backing_off',NULL,'transaction','charge','later','sample','2026-03-03','2026-03-03',200,1,'root',1798948239497,1798948239500,1798951839500,1,1,0,NULL,NULL,'the program failed with code 75, and gave no message',NULL,'{"price":"2.00"}');
INSERT INTO daybook_items VALUES(5,'charges','running',NULL,'transaction','charge','running','sample','2026-03-03','2026-03-03',300,1,'root',1798948239512,1798948239512,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"3.00"}');
INSERT INTO daybook_items VALUES(6,'charges','ready',NULL,'transaction','charge','ready','sample','2026-03-03','2026-03-03',400,1,'root',1798948239526,1798948239526,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"4.00"}');
INSERT INTO daybook_items VALUES(7,'jobs','scheduled',NULL,'job','bank','scheduled','sample','2026-03-03','2026-03-03',0,1,'root',1798948239538,1798948239538,32472144000000,0,0,0,NULL,NULL,'',NULL,'{"param1":"scheduled","param2":""}');
INSERT INTO daybook_items VALUES(8,'jobs','held',NULL,'job','bank','held','sample','2026-03-03','2026-03-03',0,1,'root',1798948239551,1798948239634,32472144000000,0,0,0,NULL,NULL,'',NULL,'{"param1":"held","param2":""}');
INSERT INTO daybook_items VALUES(9,'IBEV.UNORDERED.DISPATCH.QUEUE','ready',NULL,'event','paged','#9 to bank','sample','2026-03-03','2026-03-03',0,1,'root',1798948239658,1798948239658,NULL,0,0,0,NULL,NULL,'',NULL,'{"id":"sample-7ffe62e0cf3e-9","name":"paged","site":"sample","time":"2027-01-03T03:50:39.658Z","date":"2026-03-03","data":{}}');
CREATE TABLE daybook_steps (
  item    INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  what    TEXT NOT NULL,
  took_us INTEGER,
  code    INTEGER,
  output  TEXT
);
INSERT INTO daybook_steps VALUES(2,1798948239474,'Stuck: CHECK constraint failed: cash >= 0 (post.sql:1)',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(4,1798948239500,'Called bank: the program failed with code 75, and gave no message',715,75,'');
INSERT INTO daybook_steps VALUES(8,1798948239634,'Held by root',NULL,NULL,NULL);
CREATE TABLE daybook_record_history (
  master   TEXT NOT NULL,
  key      TEXT NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (master, key, position)
) WITHOUT ROWID;
CREATE TABLE daybook_originals (
  item  INTEGER PRIMARY KEY,
  edits INTEGER NOT NULL,
  data  TEXT NOT NULL
);
CREATE TABLE daybook_alarms (
  id              INTEGER PRIMARY KEY,
  kind            TEXT NOT NULL,
  subject         TEXT NOT NULL,
  message         TEXT NOT NULL, -- as it was when raised
  raised_at       INTEGER NOT NULL,
  acknowledged_at INTEGER,
  acknowledged_by TEXT,
  cleared_at      INTEGER
);
CREATE TABLE daybook_archives (
  last_position  INTEGER PRIMARY KEY,
  first_position INTEGER NOT NULL,
  name           TEXT NOT NULL,
  sha256         TEXT NOT NULL, -- of the file, in hexadecimal
  transactions   INTEGER NOT NULL
);
CREATE TABLE daybook_epochs (epoch TEXT NOT NULL, last_item INTEGER NOT NULL);
CREATE TABLE till (id INTEGER PRIMARY KEY, cash INTEGER NOT NULL CHECK (cash >= 0)) STRICT;
INSERT INTO till VALUES(1,1000);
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
CREATE INDEX daybook_targets_by_message ON daybook_targets (message_id);
CREATE INDEX daybook_inbox_by_link ON daybook_inbox (link);
CREATE INDEX daybook_items_by_state ON daybook_items (queue, state);
CREATE INDEX daybook_items_by_lane ON daybook_items (queue, lane) WHERE lane IS NOT NULL;
CREATE INDEX daybook_items_by_due ON daybook_items (state, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX daybook_items_by_cause ON daybook_items (cause, id, type, amount)
  WHERE cause IS NOT NULL;
CREATE INDEX daybook_steps_by_item ON daybook_steps (item);
CREATE UNIQUE INDEX daybook_open_alarms ON daybook_alarms (kind, subject) WHERE cleared_at IS NULL;
CREATE INDEX daybook_steps_with_output ON daybook_steps (at) WHERE output <> '';
COMMIT;
PRAGMA application_id = 1146700363; PRAGMA user_version = 1;
