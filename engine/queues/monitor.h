#pragma once

#include <array>

#include "engine/definitions/definitions.h"
#include "engine/programs/outside_program.h"
#include "engine/queues/item.h"

namespace daybook {

// Whether a monitor is meant to work, and if not, why.
BOOST_DEFINE_ENUM_CLASS(Switch, on, not_started, cancelled, shut_down, failed)

// A queue, and the monitor that works it.
struct Monitor {
  // How often it restarts by itself after it has ended abnormally.
  static constexpr int restarts = 3;

  const std::string& name() const { return definition.name; }
  std::int64_t count(ItemState state) const { return items[static_cast<std::size_t>(state)]; }
  std::int64_t unfinished() const;
  int workers() const { return workers_set.value_or(definition.workers); }
  bool willRestart() const { return switch_state == Switch::failed && failures <= restarts; }
  bool hasReady() const { return count(ItemState::ready) > 0 && !at_shutdown_message; }
  bool canTake() const {
    return switch_state == Switch::on && busy < workers() && hasReady() && !obstacle;
  }
  bool isObstructed() const { return obstacle && !obstacle->brief && hasReady(); }
  // Whether it will do more with no one's help.
  bool hasWork() const;
  MonitorState state() const;

  void set(Switch to, std::string_view by, Instant at, std::string_view reason);
  void add(ItemState state, std::int64_t more);

  QueueDefinition definition;

  Switch switch_state = Switch::not_started;
  std::string actor;
  Instant since;
  std::string why;
  // Whether it is on only for as long as the resident engine that it was on in.
  bool until_restart = false;
  // The SHUTDOWN message stands behind this id.
  std::optional<ItemId> stop_after;
  std::string stop_actor;
  std::optional<int> workers_set;
  // Abnormal ends since its program last started.
  int failures = 0;
  std::array<std::int64_t, item_states> items{};

  // The rest is not stored.
  int busy = 0;
  // All that is ready stands behind the SHUTDOWN message.
  bool at_shutdown_message = false;
  // To the program of the first item that is ready.
  std::optional<Obstacle> obstacle;
  // Of the commit in hand.
  bool changed = false;
  std::int64_t came_in = 0;
  std::int64_t went_out = 0;
};

std::optional<Monitor> readMonitor(Database& db, const QueueDefinition& definition);
void writeMonitor(Database& db, const Monitor& monitor);

}  // namespace daybook
