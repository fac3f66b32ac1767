#include "engine/intake/intake.h"

#include "engine/books/journal.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

constexpr std::size_t most_listed = 200;

std::string describeFiles(const std::vector<InboxFile>& files) {
  return files.size() == 1 ? "the file " + cited(files.front().name)
                           : fmt::format("{} and {}", cited(files.front().name),
                                         counted(std::ssize(files) - 1, "other file"));
}

}  // namespace

Intake::Intake(const Services& services, Operations& operations, Books& books)
    : services_(services),
      operations_(operations),
      uploads_(services, operations),
      reader_(services) {
  using namespace protocol;
  books.conditions.push_back(this);
  services.catalog.addReader(readIntakes);
  services.catalog.onApply([this](Commit& commit, const auto& /*previous*/, auto& /*changes*/) {
    commit.afterwards([this] {
      makeFolders();
      reader_.lookAgain();
    });
  });

  operations.read<ListIntakes>(
      [this](const auto& /*request*/, const Reading& /*reading*/) { return statuses(); });
  operations.serve<ReadIntakes>([this](const auto& /*request*/, const auto& reply) {
    reader_.readOnce([this, reply] { reply.guard([&] { reply(statuses()); }); });
  });
  operations.serve<RetryFile>([this](const RetryFile& request, const auto& reply) {
    dealWith(
        request.intake, [request](const Inbox& inbox) { inbox.retry(request.file); },
        [request](Commit& commit) { journal(commit, "retried", "file " + request.file); }, reply);
  });
  operations.serve<DismissFile>([this](const DismissFile& request, const auto& reply) {
    dealWith(
        request.intake, [request](const Inbox& inbox) { inbox.dismiss(request.file); },
        [request, reason = requiredReason(request.reason, "dismissing a file")](Commit& commit) {
          journal(commit, "dismissed", "file " + request.file, reason);
        },
        reply);
  });
}

void Intake::stop() {
  uploads_.stop();
  reader_.stop();
}

// So that files can be dropped even before an engine runs.
void Intake::makeFolders() const {
  const std::shared_ptr<const Definitions> definitions = services_.catalog.published();
  for (const IntakeDefinition& intake : definitions->part<Intakes>().all) {
    std::error_code reported_when_read;
    std::filesystem::create_directories(services_.store.folder / intake.folder, reported_when_read);
  }
}

void Intake::dealWith(const std::string& intake, std::function<void(const Inbox&)> move,
                      std::function<void(Commit&)> record, const Reply<protocol::Done>& reply) {
  const std::shared_ptr<const Definitions> definitions = services_.catalog.published();
  const auto& intakes = definitions->part<Intakes>();
  const IntakeDefinition* found = findNamed(intakes.all, intake);
  if (found == nullptr) {
    fail(ErrorCode::not_found, "there is no intake {}; {}", cited(intake), choicesOf(intakes.all));
  }
  services_.store.background.post([this, inbox = intakes.inboxOf(*found, services_.store.folder),
                                   act = std::move(move), note = std::move(record), reply] {
    reply.guard([&] {
      act(inbox);
      operations_.inCommit(
          [note](Commit& commit) {
            note(commit);
            return protocol::toJson(protocol::Done{});
          },
          reply.shared(), Command::Mode::shared);
    });
  });
}

std::vector<protocol::IntakeStatus> Intake::statuses() const {
  const std::shared_ptr<const Definitions> definitions = services_.catalog.published();
  const auto& intakes = definitions->part<Intakes>();
  std::vector<protocol::IntakeStatus> all;
  for (const IntakeDefinition& intake : intakes.all) {
    const Inbox inbox = intakes.inboxOf(intake, services_.store.folder);
    protocol::IntakeStatus& status = all.emplace_back(
        protocol::IntakeStatus{.name = intake.name,
                               .folder = printable(inbox.folder().lexically_normal().string()),
                               .fault = reader_.fault(intake.name)});
    try {
      status.unread = std::ssize(inbox.unread());
      std::vector<InboxFile> rejected = inbox.rejected();
      status.rejected = std::ssize(rejected);
      rejected.resize(std::min(rejected.size(), most_listed));
      for (const InboxFile& file : rejected) {
        status.rejected_files.push_back({printable(file.name),
                                         Instant(std::chrono::floor<Duration>(file.stamp.modified)),
                                         inbox.reasons(file.name)});
      }
    } catch (const Error& error) {
      status.fault = printable(error.what());
    }
  }
  return all;
}

// It looks at the folders themselves, so that it is right whoever has moved a file, and in an
// engine that does not read them.
std::vector<Finding> Intake::findings(const Definitions& definitions, bool with_unread) const {
  const auto& intakes = definitions.part<Intakes>();
  std::vector<Finding> found;
  for (const IntakeDefinition& intake : intakes.all) {
    const Inbox inbox = intakes.inboxOf(intake, services_.store.folder);
    std::vector<std::string> troubles;
    std::optional<std::string> fault = reader_.fault(intake.name);
    try {
      // The unread first, so that a file which is rejected meanwhile is not missed.
      if (const auto unread = with_unread ? inbox.unread() : std::vector<InboxFile>();
          !unread.empty()) {
        troubles.push_back("has not yet read " + describeFiles(unread));
      }
      if (const auto rejected = inbox.rejected(); !rejected.empty()) {
        troubles.push_back("rejected " + describeFiles(rejected));
      }
    } catch (const Error& error) {
      fault = printable(error.what());
    }
    if (fault) {
      troubles.push_back("cannot read files: " + *fault);
    }
    if (!troubles.empty()) {
      found.push_back({"intake", intake.name,
                       fmt::format("The intake {} {}.", intake.name, joined(troubles, ", and "))});
    }
  }
  return found;
}

std::vector<Finding> Intake::stopsClose(Database& /*db*/, const Definitions& definitions,
                                        Date /*day*/) const {
  return findings(definitions, true);
}

std::vector<Finding> Intake::alarms(Database& /*db*/, const Definitions& definitions,
                                    Instant /*now*/) const {
  return findings(definitions, false);
}

}  // namespace daybook::intake
