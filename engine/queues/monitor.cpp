#include "engine/queues/monitor.h"

#include <numeric>

namespace daybook {

std::int64_t Monitor::unfinished() const {
  return std::reduce(items.begin(), items.end());
}

bool Monitor::hasWork() const {
  return willRestart() || (switch_state == Switch::on && !isObstructed() &&
                           (hasReady() || count(ItemState::backing_off) > 0));
}

MonitorState Monitor::state() const {
  if (switch_state == Switch::failed) {
    return MonitorState::failed;
  }
  const bool working = count(ItemState::running) > 0;
  if (switch_state != Switch::on) {
    return working ? MonitorState::stopping : MonitorState::stopped;
  }
  if (isObstructed()) {
    return MonitorState::blocked;
  }
  if (working || hasReady()) {
    return stop_after ? MonitorState::stopping : MonitorState::posting;
  }
  const bool troubled = count(ItemState::stuck) + count(ItemState::backing_off) > 0;
  if (count(ItemState::behind) > 0 || (definition.order == Order::ordered && troubled)) {
    return MonitorState::blocked;
  }
  return stop_after ? MonitorState::stopping : MonitorState::waiting;
}

void Monitor::set(Switch to, std::string_view by, Instant at, std::string_view reason) {
  switch_state = to;
  actor = by;
  since = at;
  why = reason;
  changed = true;
}

void Monitor::add(ItemState state, std::int64_t more) {
  items[static_cast<std::size_t>(state)] += more;
  at_shutdown_message = at_shutdown_message && (state != ItemState::ready || more <= 0);
  changed = true;
}

std::optional<Monitor> readMonitor(Database& db, const QueueDefinition& definition) {
  Rows row = db.query("SELECT * FROM daybook_monitors WHERE queue = ?", definition.name);
  if (!row.next()) {
    return std::nullopt;
  }
  Monitor it{.definition = definition};
  auto& n = it.items;
  row.into(it.definition.name, it.switch_state, it.actor, it.since, it.why, it.until_restart,
           it.stop_after, it.stop_actor, it.workers_set, it.failures, n[0], n[1], n[2], n[3], n[4],
           n[5], n[6]);
  return it;
}

void writeMonitor(Database& db, const Monitor& monitor) {
  const auto& n = monitor.items;
  db.run("REPLACE INTO daybook_monitors VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
         monitor.name(), monitor.switch_state, monitor.actor, monitor.since, monitor.why,
         monitor.until_restart, monitor.stop_after, monitor.stop_actor, monitor.workers_set,
         monitor.failures, n[0], n[1], n[2], n[3], n[4], n[5], n[6]);
}

}  // namespace daybook
