#include "engine/queues/monitors.h"

#include "engine/books/journal.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

std::string subjectOf(const Monitor& monitor) {
  return "monitor " + monitor.name();
}

bool reachedShutdownMessage(Database& db, const Monitor& monitor) {
  constexpr std::array ahead{ItemState::ready, ItemState::behind, ItemState::backing_off,
                             ItemState::running};
  return std::ranges::none_of(ahead, [&](ItemState state) {
    return monitor.count(state) > 0 && firstItem(db, monitor.name(), state) <= monitor.stop_after;
  });
}

// `queue` is its next definition, if it has one.
void leaveDefinition(Database& db, const Monitor& old, const QueueDefinition* queue) {
  if (old.unfinished() > 0 && (queue == nullptr || queue->order != old.definition.order)) {
    fail(ErrorCode::refused, "{}: it cannot {} while it has {}",
         queue == nullptr ? "site.toml: queue." + old.name() : queue->place,
         queue == nullptr ? "be removed" : "change its order",
         counted(old.unfinished(), "unfinished item"));
  }
  if (queue == nullptr) {
    db.run("DELETE FROM daybook_monitors WHERE queue = ?", old.name());
  }
}

}  // namespace

std::optional<ItemId> firstItem(Database& db, std::string_view queue, ItemState state) {
  return db.value<ItemId>("SELECT min(id) FROM daybook_items WHERE queue = ? AND state = ?", queue,
                          state);
}

Monitors::Monitors(Store& store, Catalog& catalog, bool resident)
    : catalog_(catalog), resident_(resident) {
  store.writer.join(*this);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    adopt(commit, previous);
  });
}

Monitor& Monitors::named(std::string_view name) {
  const auto found = std::ranges::find(monitors_, name, &Monitor::name);
  if (found == monitors_.end()) {
    fail(ErrorCode::not_found, "there is no monitor {}; {}", cited(name),
         choicesOf(catalog_.current()->queues));
  }
  return *found;
}

void Monitors::adopt(Commit& commit, const Definitions& previous) {
  const Definitions& next = *catalog_.current();
  for (const Monitor& old : monitors_) {
    leaveDefinition(commit.db(), old, findNamed(next.queues, old.name()));
  }
  std::vector<Monitor> adopted;
  for (const QueueDefinition& queue : next.queues) {
    const QueueDefinition* was = findNamed(previous.queues, queue.name);
    Monitor& monitor = adopted.emplace_back(was != nullptr ? named(queue.name) : Monitor());
    monitor.definition = queue;
    monitor.changed = true;
    if (was == nullptr || (queue.autostart && monitor.switch_state == Switch::not_started)) {
      monitor.set(queue.autostart ? Switch::on : Switch::not_started, engine_actor, commit.now(),
                  queue.autostart ? "autostart" : "not set to autostart");
    }
    if (was != nullptr && (was->workers != queue.workers || was->order != queue.order)) {
      monitor.workers_set.reset();
    }
    monitor.until_restart = monitor.until_restart || resident_;
  }
  monitors_ = std::move(adopted);
  reloaded_ = true;
}

void Monitors::start(Commit& commit) {
  for (Monitor& monitor : monitors_) {
    const bool autostart = monitor.definition.autostart;
    const bool live = monitor.switch_state == Switch::on || monitor.willRestart();
    if (!autostart && live && monitor.until_restart) {
      monitor.set(Switch::not_started, engine_actor, commit.now(), "not set to autostart");
    } else if (resident_ && autostart && monitor.switch_state != Switch::cancelled) {
      monitor.set(Switch::on, engine_actor, commit.now(), "autostart");
      monitor.failures = 0;
    } else if (monitor.willRestart()) {
      monitor.set(Switch::on, engine_actor, commit.now(), "restarted");
    }
    if (resident_) {
      monitor.until_restart = monitor.changed = true;
    }
  }
}

void Monitors::initiate(Commit& commit, Monitor& monitor, std::string_view reason) const {
  if (monitor.switch_state != Switch::on) {
    monitor.set(Switch::on, commit.actor(), commit.now(), reason);
    monitor.until_restart = resident_;
    monitor.failures = 0;
    journal(commit, "initiated", subjectOf(monitor), reason);
  }
}

void Monitors::cancel(Commit& commit, Monitor& monitor, std::string_view reason) {
  if (monitor.switch_state != Switch::cancelled) {
    monitor.set(Switch::cancelled, commit.actor(), commit.now(), reason);
    journal(commit, "cancelled", subjectOf(monitor), reason);
  }
}

void Monitors::shutDown(Commit& commit, Monitor& monitor, ItemId last, std::string_view reason) {
  if (!monitor.stop_after) {
    monitor.stop_after = last;
    monitor.stop_actor = commit.actor();
    monitor.changed = true;
    journal(commit, "sent SHUTDOWN to", subjectOf(monitor), reason);
  }
}

void Monitors::setWorkers(Commit& commit, Monitor& monitor, std::int64_t workers) {
  if (workers < 1 || workers > limits::workers) {
    fail(ErrorCode::invalid, "workers: must be from 1 to {}", limits::workers);
  }
  if (monitor.definition.order == Order::ordered && workers > 1) {
    fail(ErrorCode::refused, "{} is an ordered queue, so it has one worker", monitor.name());
  }
  monitor.workers_set = static_cast<int>(workers);
  monitor.changed = true;
  journal(commit, "set the workers of", subjectOf(monitor), counted(workers, "worker"));
}

void Monitors::endAbnormally(Commit& commit, Monitor& monitor, std::string_view why) {
  if (monitor.switch_state == Switch::on) {
    ++monitor.failures;
    monitor.set(Switch::failed, engine_actor, commit.now(), why);
    journal(commit, "saw the failure of", subjectOf(monitor), why);
  }
}

void Monitors::reload(Database& db) {
  enabled_ = committed_enabled_;
  reloaded_ = true;
  monitors_.clear();
  for (const QueueDefinition& queue : catalog_.current()->queues) {
    // A queue that every site has may be newer than the site.
    monitors_.push_back(readMonitor(db, queue).value_or(Monitor{
        .definition = queue, .switch_state = Switch::on, .actor = std::string(engine_actor)}));
  }
}

void Monitors::flush(Commit& commit) {
  for (Monitor& monitor : monitors_) {
    if (!monitor.changed) {
      continue;
    }
    if (monitor.stop_after && monitor.switch_state == Switch::on &&
        reachedShutdownMessage(commit.db(), monitor)) {
      monitor.set(Switch::shut_down, monitor.stop_actor, commit.now(), "SHUTDOWN message");
      monitor.stop_after.reset();
      monitor.at_shutdown_message = false;
      journal(commit, "shut down", subjectOf(monitor), "all ahead of the message was worked");
    }
    writeMonitor(commit.db(), monitor);
  }
}

void Monitors::publish() {
  committed_enabled_ = enabled_;
  reloaded_ = false;
  for (Monitor& monitor : monitors_) {
    monitor.changed = false;
    monitor.came_in = monitor.went_out = 0;
  }
}

}  // namespace daybook
