#include "engine/intake/folder_reader.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

using namespace std::chrono_literals;

// What another machine writes to a shared folder makes no event here, nor does the end of a fault.
constexpr auto look_anyway = 5s;

protocol::FileOptions optionsFor(const IntakeDefinition& intake, const Descriptor& file,
                                 const std::string& name) {
  protocol::FileOptions options = intake.options;
  if (formatOf(file, options.encoding) == protocol::FileFormat::json) {
    return {.type = options.type, .date = options.date, .encoding = options.encoding};
  }
  if (options.batch) {
    options.batch = printable(Inbox::originalName(name));
  }
  return options;
}

}  // namespace

void FolderReader::keepReading() {
  const std::lock_guard lock(mutex_);
  continuous_ = true;
  rouse();
}

void FolderReader::readOnce(Task done) {
  const std::shared_ptr<const Definitions> definitions = services_.catalog.published();
  Duration longest{};
  for (const IntakeDefinition& intake : definitions->part<Intakes>().all) {
    longest = std::max(longest, intake.settle);
  }
  const std::lock_guard lock(mutex_);
  if (stopped_) {
    fail(ErrorCode::unavailable, "the engine is stopping");
  }
  requests_.push_back({std::move(done), Steady::now() + longest + 1s});
  rouse();
}

void FolderReader::lookAgain() {
  const std::lock_guard lock(mutex_);
  rouse();
}

void FolderReader::rouse() {
  const bool wanted = !requests_.empty() ||
                      (continuous_ && !services_.catalog.published()->part<Intakes>().all.empty());
  if (wanted && !stopped_ && !thread_.joinable()) {
    thread_ = std::jthread([this] { run(); });
  }
  watch_.wake();
}

void FolderReader::stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  if (job_) {
    job_->cancel();
  }
  watch_.wake();
  const std::jthread ending = std::move(thread_);
  requests_.clear();
  lock.unlock();
}

std::optional<std::string> FolderReader::fault(const std::string& intake) const {
  const std::lock_guard lock(mutex_);
  const auto found = faults_.find(intake);
  return found == faults_.end() ? std::nullopt : std::optional(found->second);
}

void FolderReader::run() {
  std::vector<Request> waiting;
  while (!stopped_) {
    std::unique_lock lock(mutex_);
    std::ranges::move(std::exchange(requests_, {}), std::back_inserter(waiting));
    const bool wanted = continuous_ || !waiting.empty();
    lock.unlock();

    const Steady::time_point begun = Steady::now();
    const std::optional<Steady::time_point> due = wanted ? sweep() : std::nullopt;
    std::erase_if(waiting, [&](const Request& request) {
      const bool over = !stopped_ && (!due || begun > request.deadline);
      if (over) {
        request.done();
      }
      return over;
    });
    const Steady::duration pause = due ? *due - Steady::now() : look_anyway;
    watch_.wait(std::clamp<Duration>(std::chrono::ceil<Duration>(pause), 0s, look_anyway));
  }
}

std::optional<FolderReader::Steady::time_point> FolderReader::sweep() {
  const std::shared_ptr<const Definitions> definitions = services_.catalog.published();
  const auto& intakes = definitions->part<Intakes>();
  const Sightings earlier = std::exchange(sightings_, {});
  std::map<std::string, std::string> faults;
  std::optional<Steady::time_point> due;
  for (const IntakeDefinition& intake : intakes.all) {
    try {
      const Inbox inbox = intakes.inboxOf(intake, services_.store.folder);
      if (const auto settled = sweep(intake, inbox, earlier)) {
        due = std::min(*settled, due.value_or(*settled));
      }
    } catch (const std::exception& error) {
      faults[intake.name] = printable(error.what());
      if (fault(intake.name) != faults[intake.name]) {
        spdlog::warn("intake {}: {}", intake.name, faults[intake.name]);
      }
    }
  }
  const std::lock_guard lock(mutex_);
  faults_ = std::move(faults);
  return due;
}

std::optional<FolderReader::Steady::time_point> FolderReader::sweep(const IntakeDefinition& intake,
                                                                    const Inbox& inbox,
                                                                    const Sightings& earlier) {
  inbox.make(services_.store.folder);
  const int folder = watch_.watch(inbox.folder());
  for (const InboxFile& interrupted : inbox.reading()) {
    readFile(intake, inbox, interrupted.name);
  }
  const std::vector<InboxFile> files = inbox.arrived();
  const Steady::time_point listed = Steady::now();
  std::optional<Steady::time_point> due;
  for (const InboxFile& file : files) {
    const std::filesystem::path path = inbox.folder() / file.name;
    const auto before = earlier.find(path);
    const bool unchanged = before != earlier.end() && before->second.stamp == file.stamp;
    const Sighting& sighting = sightings_[path] =
        unchanged ? before->second : Sighting{file.stamp, listed};
    if (const auto settled = sighting.since + intake.settle; settled > listed) {
      due = std::min(settled, due.value_or(settled));
    } else if (inbox.isOpenForWriting(file.name).value_or(
                   watch_.isBeingWritten(folder, file.name))) {
      continue;
    } else if (!stopped_ && inbox.claim(file)) {
      readFile(intake, inbox, file.name);
    }
  }
  return due;
}

// A fault of the store is thrown, and leaves the file to be read again.
void FolderReader::readFile(const IntakeDefinition& intake, const Inbox& inbox,
                            const std::string& name) {
  const std::string shown = printable(name);
  const std::string actor = "intake " + intake.name;
  const auto job = std::make_shared<FileJob>(services_, shown, actor);
  {
    const std::lock_guard lock(mutex_);
    if (stopped_) {
      return;
    }
    job_ = job;
  }
  try {
    const Descriptor file = inbox.openClaimed(name);
    job->run(file, optionsFor(intake, file, name));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unavailable) {
      throw;
    }
    const std::string reasons = inIntakeTerms(error.what());
    inbox.reject(name, reasons);
    services_.store.writer.persist(
        {.run = [shown, first = std::string(split(reasons, '\n').front())](
                    Commit& commit) { journal(commit, "rejected", "file " + shown, first); },
         .actor = actor});
    return;
  }
  if (!job->cancelled()) {
    inbox.finish(name);
  }
}

}  // namespace daybook::intake
