#include "engine/dispatch/dispatch.h"

#include "engine/books/journal.h"

namespace daybook {
namespace {

constexpr std::int64_t most_generations = 8;

std::optional<std::string> loopObstacle(const Event& event) {
  if (event.generation < most_generations) {
    return std::nullopt;
  }
  return fmt::format("It was caused by {} events in a row, which looks like a loop",
                     event.generation);
}

}  // namespace

Dispatch::Dispatch(Store& store, Catalog& catalog, Operations& operations, Books& books,
                   Sandbox& sandbox, Queues& queues)
    : catalog_(catalog),
      books_(books),
      sandbox_(sandbox),
      deliveries_(store, catalog, books, sandbox, queues) {
  catalog.addReader(readDispatch);
  sandbox.addSink(*this);
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/, auto& /*changes*/) {
    makeTriggers();
    TableTrigger::indexSubfiles(commit.db(), triggers_);
  });

  operations.write<protocol::SignalEvent>([this](const auto& request, Commit& commit) {
    Signal signal{request.name, request.body};
    check(signal);
    return emit(commit, eventNamed(signal.name), signal.data, {});
  });
  operations.write<protocol::SendTestEvent>([this](const auto& request, Commit& commit) {
    const EventSpecification& event = eventNamed(request.name);
    auto raised = emit(commit, event, checkedEventData(request.body), {.test = true});
    journal(commit, "sent a test of", "event " + event.name, raised.id);
    return raised;
  });
  operations.read<protocol::ListEvents>([](const auto& /*request*/, const Reading& reading) {
    return describeDispatch(reading.db, reading.definitions);
  });
  operations.read<protocol::ListDeliveries>(
      [](const auto& /*request*/, const Reading& reading) { return latestDeliveries(reading.db); });
}

const std::vector<EventSpecification>& Dispatch::events() const {
  return catalog_.current()->part<DispatchDefinition>().events;
}

const EventSpecification& Dispatch::eventNamed(std::string_view name) const {
  const EventSpecification* event = findNamed(events(), name);
  if (event == nullptr) {
    fail(ErrorCode::not_found, "there is no event {}; defined: {}", cited(name), namesOf(events()));
  }
  return *event;
}

void Dispatch::makeTriggers() {
  triggers_of_.reset();
  triggers_.clear();
  for (const EventSpecification& event : events()) {
    if (event.kind == EventKind::updates || event.kind == EventKind::subfile) {
      triggers_.emplace_back(event, sandbox_.masters(), catalog_.current()->site.money_decimals);
    }
  }
  triggers_of_ = catalog_.current();
}

void Dispatch::check(Signal& signal) const {
  if (eventNamed(signal.name).kind != EventKind::signal || isOwnSignal(signal.name)) {
    fail(ErrorCode::refused, "{} cannot be signalled, because Daybook raises it", signal.name);
  }
  try {
    signal.data = checkedEventData(signal.data);
  } catch (const Error& error) {
    throw error.at("the data of " + signal.name);
  }
}

void Dispatch::take(Commit& commit, const Changes& changes, std::span<const Signal> signals) {
  if (triggers_of_ != catalog_.current()) {
    makeTriggers();
  }
  for (TableTrigger& trigger : triggers_) {
    const auto fire = [&](std::string_view data, bool too_large) {
      emit(commit, trigger.event(), data, {.too_large = too_large});
    };
    trigger.collect(commit.db(), changes, std::cref(fire));
  }
  for (const Signal& signal : signals) {
    raise(commit, signal.name, signal.data);
  }
}

void Dispatch::raise(Commit& commit, std::string_view name, std::string_view data) {
  if (const EventSpecification* event = findNamed(events(), name)) {
    emit(commit, *event, data, {});
  }
}

protocol::RaisedEvent Dispatch::emit(Commit& commit, const EventSpecification& specification,
                                     std::string_view data, Marks marks) {
  if (time_.first != commit.now()) {
    time_ = {commit.now(), formatInstant(commit.now())};
  }
  const std::string& site = catalog_.current()->site.id;
  const ItemId id = books_.log.newId();
  Event event{.id = books_.log.outgoingId(site, std::to_string(number(id))),
              .name = specification.name,
              .site = site,
              .time = time_.second,
              .date = std::string(books_.calendar.current().text()),
              .generation = deliveries_.generation(),
              .test = marks.test,
              .data = data};
  deliveries_.dispatch(commit, specification, event, id,
                       marks.too_large ? "Its subfile is over 16 MiB; a retry sends the key alone"
                                       : loopObstacle(event));
  return {std::move(event.id), specification.queue};
}

void Dispatch::receive(Commit& commit, std::string_view event_json) {
  Event event;
  try {
    event = Event::read(event_json);
  } catch (const Error& error) {
    const std::string text = protocol::toJson(printable(event_json));
    event = {.id = "unreadable", .name = "unreadable event", .data = text};
    deliveries_.setAside(commit, event, event.json(),
                         fmt::format("An event from another site is unreadable: {}", error.what()));
    return;
  }
  const EventSpecification* specification = findNamed(events(), event.name);
  if (specification == nullptr) {
    deliveries_.setAside(commit, event, event.json(),
                         fmt::format("This site has no [event.{}]", printable(event.name)));
    return;
  }
  // Two sites may send one event to each other.
  event.generation += specification->remote ? 1 : 0;
  deliveries_.dispatch(commit, *specification, event, books_.log.newId(), loopObstacle(event));
}

}  // namespace daybook
