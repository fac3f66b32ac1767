#include "engine/dispatch/deliveries.h"

#include <QScopedValueRollback>

#include "engine/values/utf8.h"

namespace daybook {
namespace {

constexpr std::string_view before_program = " to ";
constexpr std::size_t data_kept = 500;

// Empty if it has no adapter.
std::string_view programNameOf(const Item& item) {
  const std::size_t at = item.key.find(before_program);
  return at == std::string::npos ? ""
                                 : std::string_view(item.key).substr(at + before_program.size());
}

std::string startOfData(std::string_view data) {
  return std::string(startOf(data, data_kept)).append(data.size() > data_kept ? "…" : "");
}

}  // namespace

Deliveries::Deliveries(Store& store, Catalog& catalog, Books& books, Sandbox& sandbox,
                       Queues& queues)
    : catalog_(catalog), books_(books), sandbox_(sandbox), queues_(queues), record_(store) {
  queues.addKind(*this);
  catalog.onApply([this](Commit& /*commit*/, const Definitions& /*previous*/, auto& /*changes*/) {
    for (const EventSpecification& event : catalog_.current()->part<DispatchDefinition>().events) {
      for (const protocol::AdapterInfo& adapter : event.adapters) {
        scriptOf(adapter);
      }
    }
  });
}

Item Deliveries::itemFor(Commit& commit, const Event& event, ItemId id, std::string queue) const {
  const Date date = books_.calendar.current();
  return Item::of({.id = id,
                   .type = event.name,
                   .origin = event.site,
                   .date = date,
                   .own_date = date,
                   .sender = commit.actor(),
                   .accepted_at = commit.now()},
                  kind, std::move(queue));
}

void Deliveries::dispatch(Commit& commit, const EventSpecification& specification,
                          const Event& event, ItemId first,
                          const std::optional<std::string>& obstacle) {
  if (obstacle) {
    setAside(commit, event, event.json(), *obstacle);
    return;
  }
  record_.raised(specification.name);
  Item item = itemFor(commit, event, first, specification.queue);
  item.data = event.json();
  if (specification.remote) {
    item.key = *specification.remote;
    books_.log.append(commit, LogEntryKind::remote_event, item.booking(), "[]");
    return;
  }
  for (const protocol::AdapterInfo& adapter : specification.adapters) {
    item.id = &adapter == specification.adapters.data() ? first : books_.log.newId();
    item.key = fmt::format("#{}{}{}", number(first), before_program, adapter.program);
    queues_.add(commit, item, {});
  }
}

void Deliveries::setAside(Commit& commit, const Event& event, std::string json, std::string why) {
  Item item = itemFor(commit, event, books_.log.newId(), std::string(default_dispatch_queue));
  item.key = fmt::format("#{}", number(item.id));
  item.data = std::move(json);
  queues_.addRefused(commit, item, {}, std::move(why));
}

const EventSpecification* Deliveries::specificationOf(const Item& item) const {
  return findNamed(catalog_.current()->part<DispatchDefinition>().events, item.type);
}

const protocol::AdapterInfo* Deliveries::adapterOf(const Item& item) const {
  const EventSpecification* event = specificationOf(item);
  return event == nullptr ? nullptr : event->adapterFor(programNameOf(item));
}

const ProgramDefinition* Deliveries::programOf(const Item& item) const {
  const protocol::AdapterInfo* adapter = adapterOf(item);
  return adapter == nullptr ? nullptr : findNamed(catalog_.current()->programs, adapter->program);
}

Call Deliveries::callFor(const Item& item) const {
  const bool xml = adapterOf(item)->format == protocol::EventFormat::xml;
  return {.param1 = item.type,
          .param2 = std::string(idOfEvent(item.data)),
          .input = xml ? eventAsXml(item.data) : item.data,
          .content_type = xml ? "application/xml" : "application/json"};
}

Script& Deliveries::scriptOf(const protocol::AdapterInfo& adapter) {
  return sandbox_.script(&adapter, *findNamed(catalog_.current()->programs, adapter.program), [] {
    return Vocabulary{{"$id", "$name", "$site", "$date", "$data", "$event"}};
  });
}

void Deliveries::run(Commit& /*commit*/, const Item& item) {
  const protocol::AdapterInfo* adapter = adapterOf(item);
  if (programNameOf(item).empty()) {
    if (specificationOf(item) == nullptr) {
      fail(ErrorCode::refused, "This site has no [event.{}]", item.type);
    }
    Event::read(item.data);
  } else if (adapter == nullptr && !item.result) {
    fail(ErrorCode::refused, "The event {} no longer has an adapter for {}", item.type,
         programNameOf(item));
  } else if (adapter != nullptr && programOf(item)->script) {
    const Call call = callFor(item);
    std::vector values{toValue(call.param2),
                       toValue(item.type),
                       toValue(item.origin),
                       toValue(item.date),
                       toValue(dataOfEvent(item.data)),
                       toValue(call.input)};
    Arena text;
    Script& script = scriptOf(*adapter);
    script.appendResult(item.result ? std::string_view(*item.result) : "", values, text);
    script.run(values);
  }
}

void Deliveries::finish(Commit& commit, const Item& item) {
  if (programNameOf(item).empty()) {
    dispatch(commit, *specificationOf(item), Event::read(item.data), books_.log.newId(), {});
    return;
  }
  if (const ProgramDefinition* program = programOf(item); program != nullptr && program->script) {
    const QScopedValueRollback<std::int64_t> next(generation_, generationOfEvent(item.data) + 1);
    Booking entry = item.booking();
    entry.date = books_.calendar.current();
    sandbox_.record(commit, LogEntryKind::scripted, entry);
  }
  close(commit, item, protocol::DeliveryOutcome::delivered);
}

void Deliveries::discard(Commit& commit, const Item& item) {
  close(commit, item, protocol::DeliveryOutcome::discarded);
}

void Deliveries::close(Commit& commit, const Item& item, protocol::DeliveryOutcome outcome) {
  record_.finished({item.id, item.type, std::string(idOfEvent(item.data)),
                    std::string(programNameOf(item)), item.queue, outcome, item.accepted_at,
                    commit.now(), startOfData(dataOfEvent(item.data))});
}

}  // namespace daybook
