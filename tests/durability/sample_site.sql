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
INSERT INTO daybook_facts VALUES('current_date','2026-03-04');
INSERT INTO daybook_facts VALUES('epoch','662dd6deae5a');
INSERT INTO daybook_facts VALUES('last_id',16);
CREATE TABLE daybook_definitions (
  version INTEGER NOT NULL,
  path    TEXT NOT NULL,
  text    TEXT NOT NULL,
  PRIMARY KEY (version, path)
);
INSERT INTO daybook_definitions VALUES(1,'fee.sql',replace('SELECT refuse(''Not named'') FROM till WHERE id = 2 AND name IS NULL AND @fee = 5;\n','\n',char(10)));
INSERT INTO daybook_definitions VALUES(1,'post.sql',replace('UPDATE till SET cash = cash + :price WHERE id = 1;\n','\n',char(10)));
INSERT INTO daybook_definitions VALUES(1,'schema.sql',replace('CREATE TABLE till (id INTEGER PRIMARY KEY, cash INTEGER NOT NULL CHECK (cash >= 0), name TEXT) STRICT;\nINSERT INTO till VALUES (1, 0, NULL), (2, 0, NULL);\n','\n',char(10)));
INSERT INTO daybook_definitions VALUES(1,'site.toml',replace('site = { id = "sample", time_zone = "UTC", currency = "GBP", first_day = 2026-03-02, schema = ["schema.sql"] }\nqueue = { sales = { order = "ordered" }, charges = {}, fees = {} }\ntype.sale = { queue = "sales", program = "post", amount = ":price", fields = { price = "money" } }\ntype.charge = { queue = "charges", program = "bank", amount = ":price", fields = { price = "money" } }\ntype.fee = { queue = "fees", program = "fee", amount = ":price", fields = { price = "money" } }\nprogram.post = { sql = "post.sql" }\nprogram.bank = { run = "bank", backoff = "1h" }\nprogram.fee = { run = "bank", then = "fee.sql", attempts = 1 }\njob.nightly = { program = "bank", at = "03:00" }\nevent.paged = { adapters = [{ program = "bank" }] }\nday.target = [{ name = "ledger", program = "bank" }]\nlink.branch = { folder = "box", secret_file = "secret", send = { masters = ["*"] }, receive = { masters = ["*"], types = ["*"] } }\n','\n',char(10)));
CREATE TABLE daybook_days (date TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO daybook_days VALUES('2026-03-02','complete');
INSERT INTO daybook_days VALUES('2026-03-03','complete_in_progress');
INSERT INTO daybook_days VALUES('2026-03-04','open');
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
INSERT INTO daybook_log VALUES(1,'posted',1,'sale','sealed','sample','2026-03-02','2026-03-02',1000,1,'root',1799070582732,1799070582732,'{"price":"10.00"}','[["till",1,"alter",{"cash":0},{"cash":1000}]]');
INSERT INTO daybook_log VALUES(2,'maintained',9,'till','1','sample','2026-03-04','2026-03-04',0,1,'root',1799070583219,1799070583219,'{"operation":"alter","before":{"id":1,"cash":1000,"name":null},"after":{"id":1,"cash":1000,"name":"ours"}}','[["till",1,"alter",{"name":null},{"name":"ours"}]]');
INSERT INTO daybook_log VALUES(3,'maintained',13,'till','3','sample','2026-03-04','2026-03-04',0,1,'root',1799070583593,1799070583593,'{"operation":"add","before":null,"after":{"id":3,"cash":0,"name":null}}','[["till",3,"add",null,{"id":3,"cash":0,"name":null}]]');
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
INSERT INTO daybook_totals VALUES('2026-03-02','sample','sale',1,1000,0,0,1,1000,0,0,0,0,0,0,0,1000,0,1,1,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd1900000000000001c831097365616c656409323032362d30332d303209313030300931373939303730353832373332097b227072696365223a2231302e3030227d0a');
INSERT INTO daybook_totals VALUES('2026-03-04','branch','sale',1,800,0,0,0,0,1,800,0,0,0,0,0,800,0,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
INSERT INTO daybook_totals VALUES('2026-03-04','sample','charge',3,900,0,0,0,0,3,900,0,0,0,0,0,900,0,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
INSERT INTO daybook_totals VALUES('2026-03-04','sample','fee',2,1100,0,0,0,0,0,0,2,1100,0,0,0,1100,0,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
INSERT INTO daybook_totals VALUES('2026-03-04','sample','sale',2,-5900,0,1000,0,0,1,100,1,-5000,0,0,0,100,-11000,NULL,NULL,X'6a09e667bb67ae853c6ef372a54ff53a510e527f9b05688c1f83d9ab5be0cd190000000000000000');
CREATE TABLE daybook_journal (
  id      INTEGER PRIMARY KEY,
  at      INTEGER NOT NULL,
  actor   TEXT NOT NULL,
  action  TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail  TEXT NOT NULL
);
INSERT INTO daybook_journal VALUES(1,1799070582634,'root','applied','definitions','version 1: added day, added event.paged, added job.nightly, added link.branch, added program.bank, added program.fee, added program.post, added queue.charges, added queue.fees, added queue.sales, added site, added type.charge, added type.fee, added type.sale, added fee.sql, added post.sql, added schema.sql, added site.toml, local, and so not polled, in till: cash');
INSERT INTO daybook_journal VALUES(2,1799070582733,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(3,1799070582757,'root','began the end of','day 2026-03-02','');
INSERT INTO daybook_journal VALUES(4,1799070582760,'Daybook','had an answer for','day 2026-03-02','ledger gave 0 in run 1');
INSERT INTO daybook_journal VALUES(5,1799070582760,'Daybook','completed','day 2026-03-02','seal 0f4de2da0108a4e10ab5f2c1bb09e6c3cd98dee8f070b260ecf7302c07dd1b1e');
INSERT INTO daybook_journal VALUES(6,1799070582782,'root','began the end of','day 2026-03-03','');
INSERT INTO daybook_journal VALUES(7,1799070582886,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(8,1799070583051,'root','edited and retried','sale stuck','');
INSERT INTO daybook_journal VALUES(9,1799070583068,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(10,1799070583086,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(11,1799070583117,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(12,1799070583141,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(13,1799070583167,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(14,1799070583187,'root','submitted','file standard input','1 transaction accepted, 0 duplicates');
INSERT INTO daybook_journal VALUES(15,1799070583203,'root','sent SHUTDOWN to','monitor charges','');
INSERT INTO daybook_journal VALUES(16,1799070583219,'root','altered','till 1','name from "" to "ours"');
INSERT INTO daybook_journal VALUES(17,1799070583593,'root','added','till 3','');
INSERT INTO daybook_journal VALUES(18,1799070583607,'root','queued','job 14','bank');
INSERT INTO daybook_journal VALUES(19,1799070583620,'root','queued','job 15','bank');
INSERT INTO daybook_journal VALUES(20,1799070583745,'root','held','job 15','');
INSERT INTO daybook_journal VALUES(21,1799070583764,'root','cancelled','monitor IBEV.UNORDERED.DISPATCH.QUEUE','');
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
INSERT INTO daybook_closes VALUES('2026-03-02',1,'sync',0,'root',1799070582757,1799070582758,1799070582760,'','0f4de2da0108a4e10ab5f2c1bb09e6c3cd98dee8f070b260ecf7302c07dd1b1e');
INSERT INTO daybook_closes VALUES('2026-03-03',1,'sync',0,'root',1799070582782,1799070582783,NULL,'',NULL);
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
INSERT INTO daybook_targets VALUES('2026-03-02',1,'ledger','sample-662dd6deae5a-2026-03-02-execute-ledger','succeeded',1,'[1]',0,'',NULL,1799070582758,1799070582760);
INSERT INTO daybook_targets VALUES('2026-03-03',1,'ledger','sample-662dd6deae5a-2026-03-03-execute-ledger','running',1,'[]',NULL,'',NULL,1799070582783,NULL);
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
INSERT INTO daybook_events VALUES('paged',1,0,1799070583782);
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
INSERT INTO daybook_jobs VALUES(14,'bank','scheduled','','jobs',NULL,'root',1799070583607,NULL,NULL);
INSERT INTO daybook_jobs VALUES(15,'bank','held','','jobs',NULL,'root',1799070583620,NULL,NULL);
CREATE TABLE daybook_schedules (
  name      TEXT PRIMARY KEY,
  last_date TEXT NOT NULL, -- the latest date whose run is dealt with
  last_job  INTEGER,
  held      INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO daybook_schedules VALUES('nightly','2027-01-04',NULL,0);
CREATE TABLE daybook_recent_keys (records BLOB NOT NULL);
INSERT INTO daybook_recent_keys VALUES(X'120000010000000000010000000000a0edb3d7ad60bd342250007365616c65640073616c650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'1100000200000000000000000000007e7cd40d6a281b6e245000737475636b0073616c650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'1200000300000000000000000000000f9431e0aa6e9dd8245000626568696e640073616c650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'1400000400000000000000000000009479d1af60c08131245000657868617573746564006665650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'130000050000000000000000000000ce3f9d80e1dcd711245000616e737765726564006665650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'130000060000000000000000000000cc0c97df9f5b32c92450006c61746572006368617267650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'150000070000000000000000000000bf3d86b2dec70e0524500072756e6e696e67006368617267650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'1300000800000000000000000000009182dbb33d87841a2450007265616479006368617267650073616d706c65');
INSERT INTO daybook_recent_keys VALUES(X'1200000c00000000000000000000001a5c9214133bed5d245000706f6c6c65640073616c65006272616e6368');
CREATE TABLE daybook_keys (
  run       INTEGER NOT NULL,
  last_name BLOB NOT NULL,
  records   BLOB NOT NULL,
  UNIQUE (run, last_name)
);
CREATE TABLE daybook_key_runs (
  run          INTEGER PRIMARY KEY,
  keys         INTEGER NOT NULL,
  last_name    BLOB NOT NULL,
  merging_into INTEGER
);
CREATE TABLE daybook_positions (id INTEGER PRIMARY KEY, position INTEGER NOT NULL);
CREATE TABLE daybook_links (name TEXT PRIMARY KEY, state TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO daybook_links VALUES('branch','{"stream":{"number":1799070583720,"sent":{"position":3,"mark":8712743435223680817},"acknowledged":{"position":0,"mark":0},"rewound_at":0,"restart":{"id":0,"from":{"position":0,"mark":0}},"seen":1799070583325,"received":{"position":4,"mark":2505034535409915723},"gap_at":0,"restart_seen":0,"owes_answer":false},"start":0,"scanned":3,"counted":3,"returning_until":0,"counts":{"logged":3,"filtered":1,"sent":2,"acknowledged":0,"received":3,"dropped":0,"applied":1,"waiting":1},"defined_at":"2027-01-04T13:49:42.634Z","heard_at":"2027-01-04T13:49:43.466Z","peer":{"date":"2026-03-04","state":"open","stuck":0,"alarms":[]},"lost_history":0,"lost_since":null,"peer_lost_history":0,"peer_recovered":0,"first_queued":12,"last_queued":13,"comparing":[]}');
CREATE TABLE daybook_link_marks (
  link TEXT NOT NULL,
  mark INTEGER NOT NULL,
  PRIMARY KEY (link, mark)
) WITHOUT ROWID;
INSERT INTO daybook_link_marks VALUES('branch',3896981808507710135);
INSERT INTO daybook_link_marks VALUES('branch',7009956602155970907);
CREATE TABLE daybook_inbox (id INTEGER PRIMARY KEY, link TEXT NOT NULL, entry TEXT NOT NULL);
INSERT INTO daybook_inbox VALUES(1,'branch','changes	2505034535409915723	branch			2026-03-04	0	[{"master":"till","before":{"id":2,"name":null},"after":{"id":2,"name":"spare"}}]');
CREATE TABLE daybook_link_totals (
  link     TEXT NOT NULL,
  date     TEXT NOT NULL,
  reported INTEGER NOT NULL,
  type     TEXT NOT NULL, -- empty in the row that says that the day was reported
  count    INTEGER NOT NULL,
  amount   INTEGER NOT NULL,
  PRIMARY KEY (link, date, reported, type)
) WITHOUT ROWID;
INSERT INTO daybook_link_totals VALUES('branch','2026-03-04',0,'sale',1,800);
INSERT INTO daybook_link_totals VALUES('branch','2026-03-04',0,'tip',1,700);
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
INSERT INTO daybook_monitors VALUES('IBEV.UNORDERED.DISPATCH.QUEUE','cancelled','root',1799070583764,'',1,NULL,'',NULL,0,1,0,0,0,0,0,0);
INSERT INTO daybook_monitors VALUES('charges','on','Daybook',1799070582702,'autostart',1,8,'root',NULL,0,1,0,1,1,0,0,0);
INSERT INTO daybook_monitors VALUES('fees','on','Daybook',1799070582702,'autostart',1,NULL,'',NULL,0,0,0,0,0,0,0,2);
INSERT INTO daybook_monitors VALUES('jobs','on','Daybook',1799070582702,'autostart',1,NULL,'',NULL,0,0,0,0,0,1,1,0);
INSERT INTO daybook_monitors VALUES('polling','on','Daybook',1799070582702,'autostart',1,NULL,'',NULL,0,0,0,0,0,0,0,2);
INSERT INTO daybook_monitors VALUES('sales','on','Daybook',1799070582702,'autostart',1,NULL,'',NULL,0,0,2,0,0,0,0,1);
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
INSERT INTO daybook_items VALUES(2,'sales','stuck','','transaction','sale','stuck','sample','2026-03-04','2026-03-04',-5000,1,'root',1799070582885,1799070583052,NULL,1,0,0,'refused','CHECK constraint failed: cash >= … (post.sql:1)','CHECK constraint failed: cash >= 0 (post.sql:1)',NULL,'{"price":"-50.00"}');
INSERT INTO daybook_items VALUES(3,'sales','behind','','transaction','sale','behind','sample','2026-03-04','2026-03-04',100,1,'root',1799070583067,1799070583067,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"1.00"}');
INSERT INTO daybook_items VALUES(4,'fees','stuck',NULL,'transaction','fee','exhausted','sample','2026-03-04','2026-03-04',500,1,'root',1799070583084,1799070583090,NULL,1,1,0,'exhausted','the program failed with code 75, and gave no message','the program failed with code 75, and gave no message',NULL,'{"price":"5.00"}');
INSERT INTO daybook_items VALUES(5,'fees','stuck',NULL,'transaction','fee','answered','sample','2026-03-04','2026-03-04',600,1,'root',1799070583116,1799070583121,NULL,1,0,0,'refused','Not named','Not named',replace('{"fee":5}\n','\n',char(10)),'{"price":"6.00"}');
INSERT INTO daybook_items VALUES(6,'charges','backing_off',NULL,'transaction','charge','later','sample','2026-03-04','2026-03-04',200,1,'root',1799070583139,1799070583152,1799074183152,1,1,0,NULL,NULL,'the program failed with code 75, and gave no message',NULL,'{"price":"2.00"}');
INSERT INTO daybook_items VALUES(7,'charges','running',NULL,'transaction','charge','running','sample','2026-03-04','2026-03-04',300,1,'root',1799070583163,1799070583166,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"3.00"}');
INSERT INTO daybook_items VALUES(8,'charges','ready',NULL,'transaction','charge','ready','sample','2026-03-04','2026-03-04',400,1,'root',1799070583187,1799070583187,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"4.00"}');
INSERT INTO daybook_items VALUES(10,'polling','stuck','branch till 1','change','till','1','branch','2026-03-04','2026-03-04',0,1,'site branch',1799070583466,1799070583466,NULL,1,0,0,'conflict','They changed name from "…" to "…", but here it is "…"','They changed name from "null" to "theirs", but here it is "ours"',NULL,'[{"master":"till","before":{"id":1,"name":null},"after":{"id":1,"name":"theirs"}}]');
INSERT INTO daybook_items VALUES(11,'polling','stuck','11','arrival','tip','unknown','branch','2026-03-04','2026-03-04',700,1,'site branch',1799070583466,1799070583466,NULL,1,0,0,'refused','type: there is no type "…"; there are sale, charge, fee','type: there is no type "tip"; there are sale, charge, fee',NULL,'{"price":"7.00"}');
INSERT INTO daybook_items VALUES(12,'sales','behind','','transaction','sale','polled','branch','2026-03-04','2026-03-04',800,1,'site branch',1799070583466,1799070583466,NULL,0,0,0,NULL,NULL,'',NULL,'{"price":"8.00"}');
INSERT INTO daybook_items VALUES(14,'jobs','scheduled',NULL,'job','bank','scheduled','sample','2026-03-04','2026-03-04',0,1,'root',1799070583607,1799070583607,4133980800000,0,0,0,NULL,NULL,'',NULL,'{"param1":"scheduled","param2":""}');
INSERT INTO daybook_items VALUES(15,'jobs','held',NULL,'job','bank','held','sample','2026-03-04','2026-03-04',0,1,'root',1799070583620,1799070583745,4133980800000,0,0,0,NULL,NULL,'',NULL,'{"param1":"held","param2":""}');
INSERT INTO daybook_items VALUES(16,'IBEV.UNORDERED.DISPATCH.QUEUE','ready',NULL,'event','paged','#16 to bank','sample','2026-03-04','2026-03-04',0,1,'root',1799070583782,1799070583782,NULL,0,0,0,NULL,NULL,'',NULL,'{"id":"sample-662dd6deae5a-16","name":"paged","site":"sample","time":"2027-01-04T13:49:43.782Z","date":"2026-03-04","data":{}}');
CREATE TABLE daybook_steps (
  item    INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  what    TEXT NOT NULL,
  took_us INTEGER,
  code    INTEGER,
  output  TEXT
);
INSERT INTO daybook_steps VALUES(2,1799070582885,'Stuck: CHECK constraint failed: cash >= 0 (post.sql:1)',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(2,1799070583051,'Edited and retried by root',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(2,1799070583051,'Changed price from "-60.00" to "-50.00"',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(2,1799070583052,'Stuck: CHECK constraint failed: cash >= 0 (post.sql:1)',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(4,1799070583090,'Called fee: the program failed with code 75, and gave no message',1390,75,'');
INSERT INTO daybook_steps VALUES(4,1799070583090,'Stuck: the program failed with code 75, and gave no message',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(5,1799070583121,'Called fee, which succeeded',1184,0,replace('{"fee":5}\n','\n',char(10)));
INSERT INTO daybook_steps VALUES(5,1799070583121,'Stuck: Not named',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(6,1799070583152,'Called bank: the program failed with code 75, and gave no message',3751,75,'');
INSERT INTO daybook_steps VALUES(10,1799070583466,'Stuck: They changed name from "null" to "theirs", but here it is "ours"',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(11,1799070583466,'Stuck: type: there is no type "tip"; there are sale, charge, fee',NULL,NULL,NULL);
INSERT INTO daybook_steps VALUES(15,1799070583745,'Held by root',NULL,NULL,NULL);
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
INSERT INTO daybook_originals VALUES(2,1,'{"price":"-60.00"}');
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
INSERT INTO daybook_alarms VALUES(1,'monitor_blocked','sales','sales has been blocked by sale stuck; 0 wait behind it.',1799070582954,NULL,NULL,NULL);
INSERT INTO daybook_alarms VALUES(2,'stuck','sales','sales has 1 stuck item, which needs a person.',1799070582954,NULL,NULL,NULL);
INSERT INTO daybook_alarms VALUES(3,'stuck','fees','fees has 2 stuck items, which need a person.',1799070583205,NULL,NULL,NULL);
INSERT INTO daybook_alarms VALUES(4,'stuck','polling','polling has 2 stuck items, which need a person.',1799070583718,NULL,NULL,NULL);
INSERT INTO daybook_alarms VALUES(5,'monitor_stopped','IBEV.UNORDERED.DISPATCH.QUEUE','IBEV.UNORDERED.DISPATCH.QUEUE is stopped with 1 item waiting.',1799070583800,NULL,NULL,NULL);
CREATE TABLE daybook_archives (
  last_position  INTEGER PRIMARY KEY,
  first_position INTEGER NOT NULL,
  name           TEXT NOT NULL,
  sha256         TEXT NOT NULL, -- of the file, in hexadecimal
  transactions   INTEGER NOT NULL
);
CREATE TABLE daybook_epochs (epoch TEXT NOT NULL, last_item INTEGER NOT NULL);
CREATE TABLE till (id INTEGER PRIMARY KEY, cash INTEGER NOT NULL CHECK (cash >= 0), name TEXT) STRICT;
INSERT INTO till VALUES(1,1000,'ours');
INSERT INTO till VALUES(2,0,NULL);
INSERT INTO till VALUES(3,0,NULL);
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
