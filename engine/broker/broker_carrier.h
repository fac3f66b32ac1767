#pragma once

#include "engine/broker/brokers.h"
#include "engine/polling/carrier.h"

namespace daybook::broker {

// Carries a link's packets through the broker that it names, in a queue for each direction.
std::shared_ptr<polling::Carrier> brokerCarrier(Store& store, polling::Links& links,
                                                const polling::LinkDefinition& link,
                                                std::string_view own_site, const Brokers& brokers);

}  // namespace daybook::broker
