#include "engine/queues/item.h"

namespace daybook {

Item Item::of(const Booking& entry, std::string_view kind, std::string queue) {
  return {.id = entry.id,
          .queue = std::move(queue),
          .kind = std::string(kind),
          .type = std::string(entry.type),
          .key = std::string(entry.key),
          .origin = std::string(entry.origin),
          .date = entry.date,
          .own_date = entry.own_date,
          .amount = entry.amount,
          .lines = entry.lines,
          .sender = std::string(entry.sender),
          .accepted_at = entry.accepted_at,
          .data = std::string(entry.data)};
}

Booking Item::booking() const {
  return {id, type, key, origin, date, own_date, amount, lines, sender, accepted_at, data};
}

WorkState Item::workState() const {
  if (state == ItemState::stuck) {
    return WorkState::stuck;
  }
  return state == ItemState::running ? WorkState::running : WorkState::waiting;
}

Item itemFrom(const Rows& row) {
  Item item;
  row.into(item.id, item.queue, item.state, item.lane, item.kind, item.type, item.key, item.origin,
           item.date, item.own_date, item.amount, item.lines, item.sender, item.accepted_at,
           item.changed_at, item.due_at, item.attempts, item.refusals, item.uncertain,
           item.stuck_class, item.cause, item.message, item.result, item.data);
  return item;
}

std::optional<Item> findItem(Database& db, ItemId id) {
  Rows row = db.query("SELECT * FROM daybook_items WHERE id = ?", id);
  return row.next() ? std::optional(itemFrom(row)) : std::nullopt;
}

std::optional<Item> findItemHead(Database& db, ItemId id) {
  Rows row = db.query(
      R"(SELECT id, queue, state, lane, kind, type, key, origin, date, own_date, amount, lines,
                sender, accepted_at, changed_at, due_at, attempts, refusals, uncertain, class,
                cause, message, iif(result IS NULL, NULL, ''), ''
         FROM daybook_items WHERE id = ?)",
      id);
  return row.next() ? std::optional(itemFrom(row)) : std::nullopt;
}

std::optional<Item> headOfLane(Database& db, std::string_view queue, std::string_view lane) {
  const auto id = db.value<ItemId>(
      "SELECT id FROM daybook_items INDEXED BY daybook_items_by_lane "
      "WHERE queue = ? AND lane = ? AND state <> 'behind' ORDER BY id",
      queue, lane);
  return id ? findItemHead(db, *id) : std::nullopt;
}

void insertItem(Database& db, const Item& item) {
  db.run(
      "INSERT INTO daybook_items "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      item.id, item.queue, item.state, item.lane, item.kind, item.type, item.key, item.origin,
      item.date, item.own_date, item.amount, item.lines, item.sender, item.accepted_at,
      item.changed_at, item.due_at, item.attempts, item.refusals, item.uncertain, item.stuck_class,
      item.cause, item.message, item.result, item.data);
}

void updateItem(Database& db, const Item& item) {
  db.run(R"(UPDATE daybook_items
            SET (state, lane, changed_at, due_at, attempts, refusals, uncertain, class, cause,
                 message, result) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            WHERE id = ?)",
         item.state, item.lane, item.changed_at, item.due_at, item.attempts, item.refusals,
         item.uncertain, item.stuck_class, item.cause, item.message, item.result, item.id);
}

void deleteItem(Database& db, ItemId id) {
  db.run("DELETE FROM daybook_items WHERE id = ?", id);
}

}  // namespace daybook
