#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"
#include "engine/protocol/brokers.h"

namespace daybook::ctl {
namespace {

Report runBrokerList(Invocation& invocation) {
  const auto brokers = invocation.ask(protocol::ListBrokers{});
  Table table({"BROKER", "STATE", "SINCE", ">SENT", ">RECEIVED", ">AWAITED", "URL"});
  std::string notes;
  for (const protocol::BrokerStatus& broker : brokers.value) {
    table.add({broker.name, std::string(nameOf(broker.state)), invocation.localTime(broker.since),
               grouped(broker.sent), grouped(broker.received), grouped(broker.awaited),
               broker.url});
    if (broker.trouble) {
      notes += fmt::format("\n{}: {}\n", broker.name, printable(*broker.trouble));
    } else if (broker.state == protocol::BrokerState::idle) {
      notes = "\nNo engine runs the site's monitors, so nothing is connected.\n";
    }
  }
  return {brokers.json, brokers.value.empty() ? "There are no brokers.\n" : table.text() + notes};
}

}  // namespace

Command brokerCommand() {
  return group("broker", "See the site's message brokers",
               {{"list", "Show the state of each connection", {}, runBrokerList}});
}

}  // namespace daybook::ctl
