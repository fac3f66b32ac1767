#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tests/bench/loopback.h"

namespace daybook::bench {

// One keep-alive connection. It shares the cores with the server, so it does as little as the
// peers' C clients do: it understands only answers that have a Content-Length.
class HttpConnection {
 public:
  HttpConnection(Port port, std::string_view token);

  // `request` is the method and target. The body of the answer lasts until the next call.
  std::string_view call(std::string_view request, std::span<const std::string> json_lines = {});

 private:
  void readMore();

  Descriptor socket_;
  std::string headers_;
  std::string text_;
};

}  // namespace daybook::bench
