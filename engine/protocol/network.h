#pragma once

#include <string_view>

struct sockaddr;

// What both ends of a TCP connection must agree on.
namespace daybook::protocol {

bool isPort(std::string_view text);
// Only there may tokens and passwords travel without TLS.
bool isLoopback(const sockaddr& address);

}  // namespace daybook::protocol
