#include "engine/dispatch/specification.h"

#include <array>
#include <filesystem>

#include "engine/values/limits.h"

namespace daybook {
namespace {

using protocol::DispatchQueueInfo;

constexpr std::string_view unordered_prefix = "IBEV.UNORDERED.";
constexpr std::array<std::string_view, 4> own_signals{"day.complete", "day.failed", "alarm.raised",
                                                      "alarm.cleared"};

BOOST_DEFINE_ENUM_CLASS(Collection, updates, subfile)

DispatchQueueInfo readRemoteQueue(const Section& section, const Definitions& definitions) {
  const std::string site = section.requiredText("remote");
  section.checkName("remote", site);
  if (site == definitions.site.id) {
    section.problem("remote", "must be another site than this one");
  }
  if (section.name() == default_dispatch_queue) {
    section.problem("remote", "the default queue cannot be remote");
  }
  if (section.integer("workers", 1, limits::workers)) {
    section.problem("workers", "a remote queue has its workers at the other site");
  }
  return {section.name(), DispatchKind::remote, site};
}

DispatchQueueInfo readDispatchQueue(const Section& section, Definitions& definitions) {
  if (section.has("remote")) {
    return readRemoteQueue(section, definitions);
  }
  const bool unordered = section.name().starts_with(unordered_prefix);
  const auto workers = section.integer("workers", 1, limits::workers).value_or(1);
  if (!unordered && workers > 1) {
    section.problem("workers", fmt::format("an ordered queue has one worker; for more, start the "
                                           "queue's name with {}",
                                           unordered_prefix));
  }
  definitions.queues.push_back({.name = section.name(),
                                .autostart = section.flag("autostart").value_or(true),
                                .order = unordered ? Order::unordered : Order::ordered,
                                .workers = static_cast<int>(workers),
                                .place = section.place()});
  return {section.name(), unordered ? DispatchKind::unordered : DispatchKind::ordered};
}

// An event for each write of Daybook's own would cause the next.
void checkWatchedFolder(const Section& section, const std::string& given,
                        const Definitions& definitions) {
  const auto normal = [](const std::filesystem::path& path) {
    return (path / ".").lexically_normal();
  };
  const std::filesystem::path folder = normal(given);
  if (folder == normal(".") || folder == normal("logs")) {
    section.problem("folder", "Daybook itself writes there; watch another folder");
  }
  for (const ProgramDefinition& program : definitions.programs) {
    if (program.kind == ProgramKind::file &&
        normal(std::filesystem::path(program.file).parent_path()) == folder) {
      section.problem("folder", fmt::format("the program {} writes there, so events could cause "
                                            "each other for ever",
                                            program.name));
    }
  }
}

void readEventSource(const Section& section, EventSpecification& event,
                     const Definitions& definitions) {
  const std::optional<std::string> table = section.text("table");
  const std::optional<std::string> folder = section.text("folder");
  const bool subfile = section.choice<Collection>("collect") == Collection::subfile;
  event.fields = section.texts("fields");
  event.subfile_key = section.texts("subfile_key");
  event.source = table.value_or(folder.value_or(""));
  if (table && folder) {
    section.problem("folder", "an event has a table or a folder, not both");
  }
  if ((table || folder) && isOwnSignal(event.name)) {
    section.problem(table ? "table" : "folder", "this is one of Daybook's own signals");
  }
  if (table) {
    event.kind = subfile ? EventKind::subfile : EventKind::updates;
    if (subfile == event.subfile_key.empty()) {
      section.problem("subfile_key", subfile ? "name the columns that a subfile's records share"
                                             : R"(needs collect = "subfile")");
    }
    return;
  }
  for (const char* key : {"fields", "collect", "subfile_key"}) {
    if (section.has(key)) {
      section.problem(key, "is only for an event that has a table");
    }
  }
  if (folder) {
    event.kind = EventKind::file;
    checkWatchedFolder(section, *folder, definitions);
  }
}

std::optional<std::string_view> whyNotCarried(DispatchKind queue, EventKind event) {
  if (event == EventKind::file && queue == DispatchKind::ordered) {
    return "an ordered queue cannot carry file events, which have no order; use a queue whose name "
           "starts with IBEV.UNORDERED.";
  }
  if (event == EventKind::file && queue == DispatchKind::remote) {
    return "a remote queue cannot carry file events, because the files are at this site";
  }
  if (event == EventKind::subfile && queue == DispatchKind::remote) {
    return R"(a remote queue cannot carry a subfile; use collect = "updates")";
  }
  return std::nullopt;
}

EventSpecification readEvent(const Section& section, const std::vector<DispatchQueueInfo>& queues,
                             const Definitions& definitions) {
  EventSpecification event{{.name = section.name()}, std::nullopt, section.place()};
  for (const std::string& key : section.keys()) {
    if (isOwnSignal(event.name + '.' + key)) {
      section.problem(key,
                      fmt::format(R"(write [event."{}.{}"], with the quotes)", event.name, key));
      return event;
    }
  }
  readEventSource(section, event, definitions);
  event.queue = section.has("queue") ? reference(section, "queue", queues, "dispatch")
                                     : std::string(default_dispatch_queue);
  if (const DispatchQueueInfo* queue = findNamed(queues, event.queue)) {
    event.remote = queue->remote;
    if (const auto why = whyNotCarried(queue->kind, event.kind)) {
      section.problem("queue", std::string(*why));
    }
  }
  for (const Section& adapter : section.listedTables("adapters")) {
    std::string program = reference(adapter, "program", definitions.programs, "program");
    if (event.adapterFor(program) != nullptr) {
      adapter.problem("program", "the event has an adapter for this program already");
    }
    event.adapters.push_back(
        {std::move(program),
         adapter.choice<protocol::EventFormat>("format").value_or(protocol::EventFormat::json)});
  }
  if (event.adapters.empty() && !event.remote) {
    section.problem("adapters", R"(needs at least one, as in [{ program = "webshop" }])");
  }
  return event;
}

}  // namespace

const protocol::AdapterInfo* EventSpecification::adapterFor(std::string_view program) const {
  const auto found = std::ranges::find(adapters, program, &protocol::AdapterInfo::program);
  return found == adapters.end() ? nullptr : &*found;
}

void readDispatch(const Section& root, Definitions& definitions) {
  DispatchDefinition dispatch;
  for (const Section& section : root.namedTables("dispatch")) {
    if (findNamed(definitions.queues, section.name()) != nullptr) {
      section.problem({}, "another queue has this name");
    }
    dispatch.queues.push_back(readDispatchQueue(section, definitions));
  }
  if (const std::string usual(default_dispatch_queue);
      findNamed(dispatch.queues, usual) == nullptr) {
    if (findNamed(definitions.queues, usual) != nullptr) {
      root.table("queue").problem(usual, "this is the name of the default dispatch queue");
    }
    dispatch.queues.push_back({usual});
    definitions.queues.push_back({.name = usual, .place = "site.toml: dispatch." + usual});
  }
  for (const Section& section : root.namedTables("event")) {
    dispatch.events.push_back(readEvent(section, dispatch.queues, definitions));
  }
  definitions.setPart(std::move(dispatch));
}

bool isOwnSignal(std::string_view name) {
  return std::ranges::find(own_signals, name) != own_signals.end();
}

}  // namespace daybook
