#pragma once

#include "engine/definitions/definitions.h"
#include "engine/values/descriptor.h"

namespace daybook {

struct ApiDefinition {
  std::optional<std::string> listen;
};

// A SectionReader, for [api].
void readApi(const Section& root, Definitions& definitions);

struct ListeningSocket {
  Descriptor socket;
  // With the port that was given out, if 0 was asked for.
  std::string address;
};

// For "127.0.0.1:8640", "[::1]:8640" or "localhost:8640".
ListeningSocket listenOnTcp(const std::string& address);
// Only the site's owner may connect to it.
Descriptor listenOnSiteSocket(const std::filesystem::path& folder);

}  // namespace daybook
