#include "engine/alarms/site_conditions.h"

#include "engine/store/schema.h"
#include "engine/values/limits.h"
#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

struct Thresholds {
  Duration backlog_age = std::chrono::minutes(15);
  // With neither, it is 1 GiB or 5 % of the disk, whichever is less.
  std::optional<std::uintmax_t> free_bytes;
  std::optional<std::uintmax_t> free_percent;
};

void readDiskFree(const Section& alarms, Thresholds& thresholds) {
  const std::optional<std::string> given = alarms.text("disk_free");
  if (!given) {
    return;
  }
  static const std::map<std::string, std::uintmax_t> units{{"%", 1},
                                                           {"mb", 1'000'000},
                                                           {"gb", 1'000'000'000},
                                                           {"tb", 1'000'000'000'000},
                                                           {"mib", 1ULL << 20},
                                                           {"gib", 1ULL << 30},
                                                           {"tib", 1ULL << 40}};
  const std::size_t digits = std::min(given->size(), given->find_first_not_of("0123456789"));
  const auto unit = units.find(lowerCase(trimmed(std::string_view(*given).substr(digits))));
  if (digits == 0 || digits > 7 || unit == units.end()) {
    alarms.problem("disk_free", R"(must be a whole size or share: "500MB", "2GiB" or "10%")");
    return;
  }
  (unit->first == "%" ? thresholds.free_percent : thresholds.free_bytes) =
      static_cast<std::uintmax_t>(parseScaled(given->substr(0, digits), 0)) * unit->second;
}

void addQueueFindings(std::vector<Finding>& found, const protocol::QueueStatus& queue,
                      const Thresholds& thresholds, Instant now) {
  const auto add = [&](const char* kind, const std::string& predicate) {
    found.push_back({kind, queue.name, queue.name + ' ' + predicate});
  };
  const bool stopped = queue.state == MonitorState::stopped;
  if (queue.state == MonitorState::failed) {
    add("monitor_failed", "has failed: " + queue.why);
  }
  // An item that is only backing off frees its lane by itself.
  if (queue.blocker && queue.stuck > 0) {
    const protocol::Blocker& blocker = *queue.blocker;
    std::string blocked = fmt::format("is blocked by {} {}", blocker.type, blocker.key);
    if (blocker.held > 0) {
      blocked += fmt::format("; {} {} behind it", grouped(blocker.held),
                             blocker.held == 1 ? "waits" : "wait");
    }
    add("monitor_blocked", blocked + '.');
  }
  if (queue.oldest && now - *queue.oldest > thresholds.backlog_age) {
    add("backlog", fmt::format("{} {} waiting, the oldest for more than {}.",
                               stopped ? "is stopped with" : "has", counted(queue.depth, "item"),
                               describeDuration(thresholds.backlog_age)));
  } else if (stopped && queue.depth > 0) {
    add("monitor_stopped",
        fmt::format("is stopped with {} waiting.", counted(queue.depth, "item")));
  }
  if (queue.stuck > 0) {
    add("stuck", fmt::format("has {}, which {} a person.", counted(queue.stuck, "stuck item"),
                             queue.stuck == 1 ? "needs" : "need"));
  }
}

std::optional<Finding> diskFinding(Database& db, const std::filesystem::path& folder,
                                   const Thresholds& thresholds) {
  std::error_code unknown;
  const std::filesystem::space_info disk = std::filesystem::space(folder, unknown);
  std::uintmax_t least = thresholds.free_bytes.value_or(
      std::min<std::uintmax_t>(1024 * limits::mebibyte, disk.capacity / 20));
  least = thresholds.free_percent ? disk.capacity / 100 * *thresholds.free_percent : least;
  // A disk at the threshold must not raise an alarm with each file that comes and goes.
  if (db.value<bool>(
          "SELECT 1 FROM daybook_alarms WHERE kind = 'disk_low' AND cleared_at IS NULL")) {
    least += least / 10;
  }
  if (unknown || disk.available >= least) {
    return std::nullopt;
  }
  return Finding{
      "disk_low", "disk",
      fmt::format("The disk has only {} MiB free.",
                  grouped(static_cast<std::int64_t>(disk.available / limits::mebibyte)))};
}

std::int64_t dataVersion(Database& db) {
  return db.value<std::int64_t>("PRAGMA data_version").value_or(0);
}

}  // namespace

SiteConditions::SiteConditions(Store& store, Catalog& catalog, const Board& board)
    : store_(store), board_(board), data_version_(dataVersion(store.writer.db())) {
  catalog.addReader([](const Section& root, Definitions& definitions) {
    const Section alarms = root.table("alarms");
    Thresholds thresholds;
    thresholds.backlog_age = alarms.duration("backlog_age").value_or(thresholds.backlog_age);
    readDiskFree(alarms, thresholds);
    definitions.setPart(thresholds);
  });
}

std::vector<Finding> SiteConditions::alarms(Database& db, const Definitions& definitions,
                                            Instant now) const {
  const auto& thresholds = definitions.part<Thresholds>();
  auto lock = store_.writer.viewLock();
  const std::optional<std::string> fault = store_.writer.fault();
  const std::vector<protocol::QueueStatus> queues = board_.statuses();
  lock.unlock();

  std::vector<Finding> found;
  if (fault) {
    found.push_back({"store_fault", "store",
                     "The store cannot be written, so work is paused until it can: " + *fault});
  }
  if (storedFact<Instant>(db, changed_outside)) {
    found.push_back({std::string(changed_outside), "store",
                     "Another program has written to the database. Such changes have no audit "
                     "trail; run verify."});
  }
  for (const protocol::QueueStatus& queue : queues) {
    addQueueFindings(found, queue, thresholds, now);
  }
  if (auto disk = diskFinding(db, store_.folder, thresholds)) {
    found.push_back(std::move(*disk));
  }
  return found;
}

void SiteConditions::lookForOutsideChange(Commit& commit) {
  if (const std::int64_t version = dataVersion(commit.db()); version != data_version_) {
    storeFact(commit.db(), changed_outside, commit.now());
    commit.whenDurable([this, version] { data_version_ = version; });
  }
}

void SiteConditions::forgetOutsideChange(Commit& commit) {
  commit.db().run("DELETE FROM daybook_facts WHERE name = ?", changed_outside);
}

}  // namespace daybook
