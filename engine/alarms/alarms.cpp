#include "engine/alarms/alarms.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"

namespace daybook {
namespace {

using protocol::Alarm;
using protocol::AlarmState;

constexpr Duration after_change{250};
constexpr Duration when_idle{2000};

protocol::Severity severityOf(std::string_view kind) {
  constexpr std::array<std::string_view, 5> mild{"stuck", "backlog", "monitor_stopped", "disk_low",
                                                 "close_slow"};
  return std::ranges::count(mild, kind) > 0 ? protocol::Severity::warning
                                            : protocol::Severity::urgent;
}

std::vector<Alarm> alarmsFrom(Rows row) {
  std::vector<Alarm> alarms;
  while (row.next()) {
    Alarm& it = alarms.emplace_back();
    row.into(it.id, it.kind, it.subject, it.message, it.raised_at, it.acknowledged_at,
             it.acknowledged_by, it.cleared_at);
    it.severity = severityOf(it.kind);
    if (it.cleared_at || it.acknowledged_at) {
      it.state = it.cleared_at ? AlarmState::cleared : AlarmState::acknowledged;
    }
  }
  return alarms;
}

std::vector<Alarm> openAlarms(Database& db) {
  return alarmsFrom(db.query(
      "SELECT * FROM daybook_alarms INDEXED BY daybook_open_alarms WHERE cleared_at IS NULL"));
}

Alarm alarmWith(Database& db, std::int64_t id) {
  std::vector<Alarm> found = alarmsFrom(db.query("SELECT * FROM daybook_alarms WHERE id = ?", id));
  if (found.empty()) {
    fail(ErrorCode::not_found, "there is no alarm {}", id);
  }
  return std::move(found.front());
}

// An alarm in a list of findings, or a finding in a list of alarms. Null if it is not there.
template <class Listed, class Wanted>
const Listed* counterpart(const std::vector<Listed>& all, const Wanted& wanted) {
  const auto found = std::ranges::find_if(all, [&](const Listed& each) {
    return each.kind == wanted.kind && each.subject == wanted.subject;
  });
  return found == all.end() ? nullptr : &*found;
}

// It goes by the findings, which have today's figures, and hold even if they could not be stored.
std::vector<Alarm> listAlarms(const Reading& reading, const std::vector<Finding>& found,
                              std::int64_t cleared) {
  const std::vector<Alarm> open = openAlarms(reading.db);
  std::vector<Alarm> alarms;
  for (const Finding& finding : found) {
    if (counterpart(alarms, finding) == nullptr) {
      const Alarm* stored = counterpart(open, finding);
      alarms.push_back(stored != nullptr ? *stored
                                         : Alarm{.kind = finding.kind,
                                                 .subject = finding.subject,
                                                 .severity = severityOf(finding.kind),
                                                 .raised_at = reading.now});
      alarms.back().message = finding.message;
    }
  }
  std::ranges::stable_sort(alarms, {}, [](const Alarm& alarm) {
    return std::tuple(alarm.state, alarm.severity, alarm.kind == "stuck");
  });
  std::ranges::move(alarmsFrom(reading.db.query("SELECT * FROM daybook_alarms "
                                                "WHERE cleared_at IS NOT NULL "
                                                "ORDER BY id DESC LIMIT ?",
                                                cleared == 0 ? 0 : pageSize(cleared))),
                    std::back_inserter(alarms));
  return alarms;
}

}  // namespace

Alarms::Alarms(Store& store, Catalog& catalog, Operations& operations, Books& books,
               const Board& board)
    : store_(store), catalog_(catalog), books_(books), conditions_(store, catalog, board) {
  store.writer.join(*this);
  books.conditions.push_back(&conditions_);
  operations.serve<protocol::ListAlarms>([this, &operations](const protocol::ListAlarms& request,
                                                             const auto& reply) {
    const auto found = std::make_shared<std::optional<std::vector<Finding>>>();
    const auto answer = [&operations, found, request, reply](const std::optional<Error>& error) {
      if (!*found) {
        reply.refuse(error.value());
        return;
      }
      operations.inSnapshot(
          [found, request](const Reading& reading) {
            return protocol::toJson(listAlarms(reading, **found, request.cleared));
          },
          reply.shared());
    };
    // Alone, so that it sees the monitors as every command before it has left them.
    store_.writer.submit(
        {.run = [this,
                 found](Commit& commit) { reconcile(commit, found->emplace(findings(commit))); },
         .done = answer,
         .mode = Command::Mode::alone});
  });
  operations.write<protocol::AcknowledgeAlarm>(
      [this](const auto& request, Commit& commit) { return acknowledge(request, commit); });
}

void Alarms::start() {
  lookAfter(after_change);
}

void Alarms::publish() {
  if (std::exchange(revision_, store_.writer.revision()) != store_.writer.revision() &&
      !prompted_.exchange(true)) {
    lookAfter(after_change);
  }
}

void Alarms::lookAfter(Duration delay) {
  const std::lock_guard lock(mutex_);
  next_look_ = store_.loop.after(delay, [this] {
    if (store_.closing) {
      return;
    }
    lookAfter(when_idle);
    prompted_ = false;
    store_.writer.submit({.run = [this](Commit& commit) { reconcile(commit, findings(commit)); },
                          .done =
                              [](const std::optional<Error>& error) {
                                if (error && error->code() != ErrorCode::unavailable) {
                                  spdlog::error("alarms were not checked: {}", error->what());
                                }
                              },
                          .mode = Command::Mode::alone});
  });
}

std::vector<Finding> Alarms::findings(Commit& commit) {
  std::vector<Finding> found;
  if (catalog_.current()->version > 0) {
    conditions_.lookForOutsideChange(commit);
    for (const Condition* condition : books_.conditions) {
      std::ranges::move(condition->alarms(commit.db(), *catalog_.current(), commit.now()),
                        std::back_inserter(found));
    }
  }
  return found;
}

void Alarms::reconcile(Commit& commit, const std::vector<Finding>& found) {
  Database& db = commit.db();
  std::vector<Alarm> open = openAlarms(db);
  for (const Alarm& alarm : open) {
    if (counterpart(found, alarm) == nullptr) {
      db.run("UPDATE daybook_alarms SET cleared_at = ? WHERE id = ?", commit.now(), alarm.id);
      announce(commit, alarm.id);
    }
  }
  for (const Finding& finding : found) {
    if (counterpart(open, finding) == nullptr) {
      db.run("INSERT INTO daybook_alarms (kind, subject, message, raised_at) VALUES (?, ?, ?, ?)",
             finding.kind, finding.subject, finding.message, commit.now());
      announce(commit, db.value<std::int64_t>("SELECT last_insert_rowid()").value());
      open.push_back({.kind = finding.kind, .subject = finding.subject});
    }
  }
}

void Alarms::announce(Commit& commit, std::int64_t id) {
  const Alarm alarm = alarmWith(commit.db(), id);
  for (const Listener& listener : listeners_) {
    listener(commit, alarm);
  }
  commit.afterwards([alarm] {
    spdlog::log(alarm.cleared_at ? spdlog::level::info : spdlog::level::warn, "alarm {} {}: {}",
                alarm.id, nameOf(alarm.state), printable(alarm.message));
  });
}

Alarm Alarms::acknowledge(const protocol::AcknowledgeAlarm& request, Commit& commit) {
  const Alarm alarm = alarmWith(commit.db(), request.id);
  if (alarm.state == AlarmState::raised) {
    commit.db().run(
        "UPDATE daybook_alarms SET acknowledged_at = ?, acknowledged_by = ? WHERE id = ?",
        commit.now(), commit.actor(), alarm.id);
    const std::string_view reason = trimmed(request.reason);
    journal(commit, "acknowledged", fmt::format("alarm {}", alarm.id),
            reason.empty() ? alarm.message : fmt::format("{} ({})", reason, alarm.message));
    if (alarm.kind == SiteConditions::changed_outside) {
      SiteConditions::forgetOutsideChange(commit);
    }
  }
  return alarmWith(commit.db(), request.id);
}

}  // namespace daybook
