#pragma once

#include "engine/broker/broker_definition.h"
#include "engine/broker/mailbox.h"
#include "engine/store/store.h"

namespace daybook::broker {

using OnChange = std::function<void(const std::optional<std::string>& trouble)>;

// Connects, and serves the mailbox until the connection ends. It blocks. `changed` is called once
// the broker has let it in, and with the reason when it ends, before any message is told.
void converse(Store& store, const BrokerDefinition& broker, const std::shared_ptr<Mailbox>& mailbox,
              const OnChange& changed);

}  // namespace daybook::broker
