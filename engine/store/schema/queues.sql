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

-- Unfinished work of every kind.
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
CREATE INDEX daybook_items_by_state ON daybook_items (queue, state);
CREATE INDEX daybook_items_by_lane ON daybook_items (queue, lane) WHERE lane IS NOT NULL;
CREATE INDEX daybook_items_by_due ON daybook_items (state, due_at) WHERE due_at IS NOT NULL;
-- It holds all that the sum of a cause needs.
CREATE INDEX daybook_items_by_cause ON daybook_items (cause, id, type, amount)
  WHERE cause IS NOT NULL;

-- What befell an item: each call, failure and action. It outlasts the item.
CREATE TABLE daybook_steps (
  item    INTEGER NOT NULL,
  at      INTEGER NOT NULL,
  what    TEXT NOT NULL,
  took_us INTEGER,
  code    INTEGER,
  output  TEXT
);
CREATE INDEX daybook_steps_by_item ON daybook_steps (item);
