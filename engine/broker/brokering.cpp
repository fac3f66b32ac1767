#include "engine/broker/brokering.h"

#include "engine/broker/broker_carrier.h"

namespace daybook::broker {

Brokering::Brokering(Store& store, Catalog& catalog, Operations& operations, Books& books,
                     OutsidePrograms& programs, Queueing& queueing, Posting& posting,
                     Closing& closing, polling::Polling& polling, bool resident)
    : brokers(store, catalog, books, queueing),
      requests(store, catalog, brokers, queueing.calls, closing),
      intakes(store, catalog, books, queueing, posting, brokers, resident) {
  programs.useBrokers(requests);
  polling.carriers().useBrokers([this, &store](polling::Links& links,
                                               const polling::LinkDefinition& link,
                                               std::string_view own_site) {
    return brokerCarrier(store, links, link, own_site, brokers);
  });
  operations.serve<protocol::ListBrokers>([this](const auto& /*request*/, const auto& reply) {
    std::vector<protocol::BrokerStatus> all = brokers.statuses();
    for (protocol::BrokerStatus& status : all) {
      status.awaited = requests.awaited(status.name);
    }
    reply(all);
  });
}

void Brokering::stop() {
  brokers.stop();
  requests.stop();
}

}  // namespace daybook::broker
