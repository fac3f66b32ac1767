#pragma once

#include "engine/protocol/route.h"

// Queues, their monitors, and the unfinished items in them.
namespace daybook::protocol {

// The item that holds back others in a strict order.
struct Blocker {
  ItemId id{};
  std::string type;
  std::string key;
  std::string message;
  Instant since;
  // How many wait in this queue behind it or behind others like it.
  std::int64_t held = 0;
};
BOOST_DESCRIBE_STRUCT(Blocker, (), (id, type, key, message, since, held))

struct QueueStatus {
  std::string name;
  MonitorState state = MonitorState::stopped;
  // Unfinished items that are not stuck.
  std::int64_t depth = 0;
  std::int64_t stuck = 0;
  Order order = Order::unordered;
  std::int64_t workers = 1;
  std::int64_t busy_workers = 0;
  // When the oldest item of the depth was accepted.
  std::optional<Instant> oldest;
  // Items a second, over the last five seconds.
  double in_rate = 0;
  double out_rate = 0;
  // Who last started or stopped it, when and why.
  std::string by;
  Instant since;
  std::string why;
  bool shutdown_queued = false;
  std::optional<Blocker> blocker;
};
BOOST_DESCRIBE_STRUCT(QueueStatus, (),
                      (name, state, depth, stuck, order, workers, busy_workers, oldest, in_rate,
                       out_rate, by, since, why, shutdown_queued, blocker))

struct InitiateMonitor {
  static constexpr Route route{Method::post, "/v1/monitors/{name}/start", Right::operate,
                               "Initiate a monitor"};
  using Response = QueueStatus;
  std::string name;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(InitiateMonitor, (), (name, reason))

struct CancelMonitor {
  static constexpr Route route{Method::post, "/v1/monitors/{name}/cancel", Right::operate,
                               "Let a monitor's running work finish, and take no more"};
  using Response = QueueStatus;
  std::string name;
  std::string reason;
  // Also end its running programs, whose outcome is then unknown.
  bool now = false;
};
BOOST_DESCRIBE_STRUCT(CancelMonitor, (), (name, reason, now))

struct ShutDownMonitor {
  static constexpr Route route{Method::post, "/v1/monitors/{name}/shutdown", Right::operate,
                               "Stop a monitor once it has worked all that is queued now"};
  using Response = QueueStatus;
  std::string name;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(ShutDownMonitor, (), (name, reason))

struct SetWorkers {
  static constexpr Route route{Method::post, "/v1/monitors/{name}/workers", Right::operate,
                               "Set how many items a monitor may work at once"};
  using Response = QueueStatus;
  std::string name;
  std::int64_t workers = 0;
};
BOOST_DESCRIBE_STRUCT(SetWorkers, (), (name, workers))

// One value a step, oldest first. `in` and `out` count the items of the step.
struct QueueTrend {
  std::string name;
  std::vector<std::int64_t> depth;
  std::vector<std::int64_t> in;
  std::vector<std::int64_t> out;
};
BOOST_DESCRIBE_STRUCT(QueueTrend, (), (name, depth, in, out))

// Whole steps only, back to the engine's start or for 15 minutes.
struct Trends {
  Instant end;
  Duration step_ms{};
  std::vector<QueueTrend> queues;
};
BOOST_DESCRIBE_STRUCT(Trends, (), (end, step_ms, queues))

struct GetTrends {
  static constexpr Route route{Method::get, "/v1/trends", Right::view,
                               "Give each queue's depth and flow over the last 15 minutes"};
  using Response = Trends;
};
BOOST_DESCRIBE_STRUCT(GetTrends, (), ())

struct ItemInfo {
  ItemId id{};
  std::string kind;
  std::string queue;
  std::string type;
  std::string key;
  std::string origin;
  Date date;
  Amount amount;
  WorkState state = WorkState::waiting;
  Instant accepted_at;
  std::int64_t attempts = 0;
  // One sentence: why it waits, or why it is stuck. Then the same for a cell of its monitor's
  // table.
  std::string why;
  std::string brief;
  // For a stuck item. The cause is the message with its values masked.
  std::optional<StuckClass> class_;
  std::optional<std::string> cause;
  std::optional<std::string> message;
  std::optional<Instant> stuck_at;
};
BOOST_DESCRIBE_STRUCT(ItemInfo, (),
                      (id, kind, queue, type, key, origin, date, amount, state, accepted_at,
                       attempts, why, brief, class_, cause, message, stuck_at))

struct ListWaiting {
  static constexpr Route route{Method::get, "/v1/monitors/{name}/waiting", Right::view,
                               "List a queue's items that are not stuck, oldest first"};
  using Response = std::vector<ItemInfo>;
  std::string name;
  std::optional<ItemId> after;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListWaiting, (), (name, after, limit))

struct ListStuck {
  static constexpr Route route{Method::get, "/v1/stuck", Right::view,
                               "List stuck items, oldest first"};
  using Response = std::vector<ItemInfo>;
  std::optional<std::string> queue;
  std::optional<std::string> cause;
  std::optional<ItemId> after;
  std::int64_t limit = 1000;
};
BOOST_DESCRIBE_STRUCT(ListStuck, (), (queue, cause, after, limit))

struct Mended {
  std::int64_t changed = 0;
  // Those that were no longer stuck, and were left alone.
  std::vector<ItemId> skipped;
};
BOOST_DESCRIBE_STRUCT(Mended, (), (changed, skipped))

struct RetryStuck {
  static constexpr Route route{Method::post, "/v1/stuck/retry", Right::support,
                               "Queue stuck items again, each in its old place"};
  using Response = Mended;
  std::vector<ItemId> ids;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(RetryStuck, (), (ids, reason))

struct MarkStuckDone {
  static constexpr Route route{Method::post, "/v1/stuck/done", Right::support,
                               "Say that calls of unknown outcome did take effect"};
  using Response = Mended;
  std::vector<ItemId> ids;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(MarkStuckDone, (), (ids, reason))

struct DiscardStuck {
  static constexpr Route route{Method::post, "/v1/stuck/discard", Right::support,
                               "Give up stuck items, on the record; needs a reason"};
  using Response = Mended;
  std::vector<ItemId> ids;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(DiscardStuck, (), (ids, reason))

}  // namespace daybook::protocol
