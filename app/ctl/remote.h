#pragma once

#include "app/ctl/arguments.h"
#include "engine/client/endpoint.h"

namespace daybook::ctl {

// --connect, and those that go with it.
Parameters remoteOptions();

// From --connect and its options. A --fingerprint that proves right is pinned for later commands.
Endpoint remoteEndpoint(const Arguments& arguments);

}  // namespace daybook::ctl
