#include "engine/dispatch/file_events.h"

#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

namespace daybook {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::size_t files_a_commit = 1000;
// A file that stays open counts as written once it has been left alone for this long.
constexpr auto quiet_time = 2s;
// A network share sends no notices.
constexpr auto longest_sleep = 30s;

// A folder that cannot be read is an error, and not an empty one: it may only be unmounted.
std::map<std::string, std::string> stampsIn(const fs::path& folder) {
  std::map<std::string, std::string> stamps;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    struct stat status {};
    if (const std::string name = file->path().filename();
        !name.starts_with('.') && ::stat(file->path().c_str(), &status) == 0 &&
        S_ISREG(status.st_mode)) {
      stamps[name] =
          fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    }
  }
  if (error) {
    fail(ErrorCode::invalid, "cannot read the folder {}: {}", folder.string(), error.message());
  }
  return stamps;
}

// A dry run must tell, and must not make it.
bool canBeMade(const fs::path& folder) {
  std::error_code unknown;
  fs::path nearest = folder;
  while (!fs::exists(nearest, unknown) && nearest.has_relative_path()) {
    nearest = nearest.parent_path();
  }
  return fs::is_directory(nearest, unknown) && ::access(nearest.c_str(), W_OK | X_OK) == 0;
}

bool isQuiet(const fs::path& file) {
  std::error_code gone;
  const auto written = fs::last_write_time(file, gone);
  return !gone && std::chrono::abs(fs::file_time_type::clock::now() - written) > quiet_time;
}

bool watchesAlike(const Definitions& definitions, const EventSpecification& event) {
  const auto* other = findNamed(definitions.part<DispatchDefinition>().events, event.name);
  return other != nullptr && other->kind == event.kind && other->source == event.source;
}

void storeStamp(Commit& commit, std::string_view event, std::string_view name,
                std::string_view stamp) {
  stamp.empty()
      ? commit.db().run("DELETE FROM daybook_watched_files WHERE event = ? AND name = ?", event,
                        name)
      : commit.db().run("REPLACE INTO daybook_watched_files VALUES (?, ?, ?)", event, name, stamp);
}

}  // namespace

struct FileEvents::Difference {
  std::string name;
  std::string_view change;
  // Empty if it has gone.
  std::string stamp;
};

FileEvents::FileEvents(Store& store, Catalog& catalog, Dispatch& dispatch)
    : store_(store), catalog_(catalog), dispatch_(dispatch) {
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    adopt(commit, previous);
    commit.afterwards([this] { watch_.wake(); });
  });
}

// What a folder holds when it is first watched is no change.
void FileEvents::adopt(Commit& commit, const Definitions& previous) {
  for (const EventSpecification& event : previous.part<DispatchDefinition>().events) {
    if (!watchesAlike(*catalog_.current(), event)) {
      commit.db().run("DELETE FROM daybook_watched_files WHERE event = ?", event.name);
    }
  }
  for (const EventSpecification& event : catalog_.current()->part<DispatchDefinition>().events) {
    if (event.kind != EventKind::file || watchesAlike(previous, event)) {
      continue;
    }
    const fs::path folder = store_.folder / event.source;
    std::error_code absent;
    if (!fs::exists(folder, absent) && !absent) {
      if (!canBeMade(folder)) {
        fail(ErrorCode::invalid, "{}.folder: {} is missing, and cannot be made", event.place,
             cited(event.source));
      }
      commit.whenDurable([folder] { fs::create_directories(folder); });
      continue;
    }
    if (fs::equivalent(folder, store_.folder, absent)) {
      fail(ErrorCode::invalid, "{}.folder: Daybook itself writes there", event.place);
    }
    try {
      for (const auto& [name, stamp] : stampsIn(folder)) {
        storeStamp(commit, event.name, name, stamp);
      }
    } catch (const Error& error) {
      throw error.at(event.place + ".folder");
    }
  }
}

void FileEvents::start(bool resident) {
  resident_ = resident;
  look();
  if (resident) {
    thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback wake(stop, [this] { watch_.wake(); });
      while (!stop.stop_requested()) {
        watch_.wait(look() ? 1s : longest_sleep);
      }
    });
  }
}

void FileEvents::stop() {
  thread_ = {};
}

bool FileEvents::look() {
  if (auto current = catalog_.published(); current != definitions_) {
    definitions_ = std::move(current);
    known_.clear();
  }
  bool again = false;
  std::string trouble;
  for (const EventSpecification& event : definitions_->part<DispatchDefinition>().events) {
    if (event.kind != EventKind::file) {
      continue;
    }
    try {
      if (!known_.contains(event.name)) {
        store_.writer.await([&](Commit& commit) {
          Stamps& known = known_[event.name];
          for (Rows row = commit.db().query(
                   "SELECT name, stamp FROM daybook_watched_files WHERE event = ?", event.name);
               row.next();) {
            known[row.get<std::string>(0)] = row.get<std::string>(1);
          }
        });
      }
      again = lookAt(event, known_[event.name]) || again;
    } catch (const Error& error) {
      known_.erase(event.name);
      trouble += fmt::format("event {}: {}; ", event.name, error.what());
    }
  }
  if (std::exchange(last_trouble_, trouble) != trouble && !trouble.empty()) {
    spdlog::warn("{}trying again", trouble);
  }
  return again || !trouble.empty();
}

bool FileEvents::lookAt(const EventSpecification& event, Stamps& known) {
  const fs::path folder = store_.folder / event.source;
  const int watched = resident_ ? watch_.watch(folder) : -1;
  const Stamps found = stampsIn(folder);
  bool unfinished = false;
  std::vector<Difference> differences;
  for (const auto& [name, stamp] : known) {
    if (!found.contains(name)) {
      differences.push_back({name, "removed"});
    }
  }
  for (const auto& [name, stamp] : found) {
    const auto old = known.find(name);
    if (old != known.end() && old->second == stamp) {
      continue;
    }
    // One that is empty has mostly just been opened.
    if (resident_ && (watch_.isBeingWritten(watched, name) || stamp.starts_with("0 ")) &&
        !isQuiet(folder / name)) {
      unfinished = true;
    } else {
      differences.push_back({name, old == known.end() ? "created" : "changed", stamp});
    }
  }
  for (std::span<const Difference> rest = differences; !rest.empty() && !store_.closing;) {
    const auto slice = rest.first(std::min(rest.size(), files_a_commit));
    report(event, slice);
    for (const Difference& difference : slice) {
      if (difference.stamp.empty()) {
        known.erase(difference.name);
      } else {
        known[difference.name] = difference.stamp;
      }
    }
    rest = rest.subspan(slice.size());
  }
  // Asking about a file takes the notices that have come meanwhile, so they wake nobody.
  return unfinished || !differences.empty();
}

void FileEvents::report(const EventSpecification& event, std::span<const Difference> differences) {
  store_.writer.await([&](Commit& commit) {
    if (!watchesAlike(*catalog_.current(), event)) {
      return;
    }
    for (const Difference& difference : differences) {
      storeStamp(commit, event.name, difference.name, difference.stamp);
      const std::string path = fs::path(event.source) / difference.name;
      dispatch_.raise(
          commit, event.name,
          fmt::format(R"({{"path":{},"change":"{}"}})", protocol::toJson(path), difference.change));
    }
  });
}

}  // namespace daybook
