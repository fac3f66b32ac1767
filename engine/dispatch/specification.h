#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/dispatch.h"

namespace daybook {

using protocol::DispatchKind;
using protocol::EventKind;

inline constexpr std::string_view default_dispatch_queue = "IBEV.UNORDERED.DISPATCH.QUEUE";

// One [event.NAME].
struct EventSpecification : protocol::EventOutline {
  // Null if it has none.
  const protocol::AdapterInfo* adapterFor(std::string_view program) const;

  // The site that dispatches it, if its queue is remote.
  std::optional<std::string> remote;
  std::string place;
};

struct DispatchDefinition {
  std::vector<protocol::DispatchQueueInfo> queues;
  std::vector<EventSpecification> events;
};

// Reads [dispatch.NAME] and [event.NAME], and gives each queue that is not remote a monitor.
void readDispatch(const Section& root, Definitions& definitions);

// Whether it is one that Daybook raises itself.
bool isOwnSignal(std::string_view name);

}  // namespace daybook
