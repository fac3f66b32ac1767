#pragma once

#include "engine/books/log.h"
#include "engine/values/states.h"

namespace daybook {

// `behind` waits for the item ahead of it in a strict order. `scheduled` waits for a time on the
// wall clock, and `held` for a person; neither has taken its place in the order yet.
BOOST_DEFINE_ENUM_CLASS(ItemState, ready, behind, backing_off, running, scheduled, held, stuck)
inline constexpr std::size_t item_states = 7;

// A piece of unfinished work, of any kind. What `type`, `key` and `data` mean is up to its kind.
struct Item {
  ItemId id{};
  std::string queue;
  ItemState state = ItemState::ready;
  // Items of a queue that share a lane are worked strictly in order.
  std::optional<std::string> lane;
  std::string kind;
  std::string type;
  std::string key;
  std::string origin;
  Date date;
  Date own_date;
  Money amount;
  std::int64_t lines = 1;
  std::string sender;
  Instant accepted_at;
  Instant changed_at;
  std::optional<Instant> due_at;
  // Since it was last queued by a person.
  std::int64_t attempts = 0;
  // The calls that certainly had no effect. It is part of the idempotency key.
  std::int64_t refusals = 0;
  // Whether a call under the present idempotency key may have had its effect.
  bool uncertain = false;
  std::optional<StuckClass> stuck_class;
  std::optional<std::string> cause;
  // Of its last failure.
  std::string message;
  // Set once its outside program has succeeded, so that only `then` is left to do.
  std::optional<std::string> result;
  std::string data;

  static Item of(const Booking& entry, std::string_view kind, std::string queue);
  Booking booking() const;
  WorkState workState() const;
  // "invoice 536365"
  std::string title() const { return type + ' ' + key; }
};

// From a row of `SELECT * FROM daybook_items`.
Item itemFrom(const Rows& row);
std::optional<Item> findItem(Database& db, ItemId id);
// For lists: leaves out the data and the result, which may be large.
std::optional<Item> findItemHead(Database& db, ItemId id);
// The one in the lane that the others wait for.
std::optional<Item> headOfLane(Database& db, std::string_view queue, std::string_view lane);

// These three leave the monitors' counts to Queues.
void insertItem(Database& db, const Item& item);
// All but its identity and data.
void updateItem(Database& db, const Item& item);
void deleteItem(Database& db, ItemId id);

}  // namespace daybook
