#pragma once

#include <vector>

#include "engine/values/descriptor.h"

struct sockaddr;

// An address is "127.0.0.1:8640", "[::]:8640" or "localhost:8640". Anything else is an Error.
namespace daybook {

struct ListeningSocket {
  Descriptor socket;
  // With the port that was given out, if 0 was asked for.
  std::string address;
};

bool isLoopbackAddress(const std::string& address);
// It may overlap with the socket that it replaces, as 0.0.0.0:8640 does with 127.0.0.1:8640.
ListeningSocket listenOnTcp(const std::string& address, int replaced = -1);
// Only the site's owner may connect to it.
Descriptor listenOnSiteSocket(const std::filesystem::path& folder);

// What a client may call a server at this address; the best to tell people comes first.
std::vector<std::string> hostsOf(const std::string& address);
// Or a numeric address.
bool isHostName(const std::string& text);
std::string numericHost(const sockaddr& address);

}  // namespace daybook
