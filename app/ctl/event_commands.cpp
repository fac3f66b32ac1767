#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"
#include "engine/protocol/dispatch.h"

namespace daybook::ctl {
namespace {

template <class Operation>
Report runEventRaise(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [raised, json] =
      invocation.ask(Operation{arguments.text("NAME"), arguments.text("JSON")});
  return {json, fmt::format("Raised {} as {}, on the queue {}.\n",
                            printable(arguments.text("NAME")), raised.id, raised.queue)};
}

Report runEventList(Invocation& invocation) {
  const auto [dispatch, json] = invocation.ask(protocol::ListEvents{});
  Table table({"EVENT", "KIND", "OF", "QUEUE", "ADAPTERS", ">RAISED", ">DELIVERED"});
  for (const protocol::EventInfo& event : dispatch.events) {
    std::vector<std::string> adapters;
    adapters.reserve(event.adapters.size());
    for (const protocol::AdapterInfo& adapter : event.adapters) {
      adapters.push_back(fmt::format("{} ({})", adapter.program, nameOf(adapter.format)));
    }
    const auto& remote =
        std::ranges::find(dispatch.queues, event.queue, &protocol::DispatchQueueInfo::name)->remote;
    table.add({event.name, std::string(nameOf(event.kind)), event.source, event.queue,
               remote ? "at " + *remote : joined(adapters), grouped(event.raised),
               grouped(event.delivered)});
  }
  return {json, dispatch.events.empty() ? "There are no events.\n" : table.text()};
}

Report runEventDeliveries(Invocation& invocation) {
  const auto [deliveries, json] = invocation.ask(protocol::ListDeliveries{});
  Table table({"WHEN", "EVENT", "ID", "ADAPTER", "OUTCOME"});
  for (const protocol::DeliveryInfo& delivery : deliveries) {
    table.add({invocation.localTime(delivery.finished_at), delivery.event, delivery.event_id,
               delivery.program, std::string(nameOf(delivery.outcome))});
  }
  return {json, deliveries.empty() ? "Nothing has been delivered.\n" : table.text()};
}

}  // namespace

Command eventCommand() {
  const Parameter name{"NAME", "The event, as in [event.NAME]", Occurs::required};
  const Parameter data{"JSON", "Its data; by default {}"};
  return group("event", "Raise business events, and see where they went",
               {{"signal",
                 "Raise a signal event",
                 {name, data},
                 runEventRaise<protocol::SignalEvent>,
                 {R"(event signal till-opened '{"till": 3}')"}},
                {"test",
                 "Raise an event of any kind, marked as a test",
                 {name, data},
                 runEventRaise<protocol::SendTestEvent>},
                {"list", "List the events, with their queues and adapters", {}, runEventList},
                {"deliveries", "List the latest finished deliveries", {}, runEventDeliveries}});
}

}  // namespace daybook::ctl
