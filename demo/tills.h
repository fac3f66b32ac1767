#pragma once

#include <thread>

#include "demo/trade.h"
#include "engine/client/client.h"

namespace daybook::demo {

// Serves a few customers a second, in waves, on a thread of its own until it is destroyed.
class Tills {
 public:
  Tills(const std::filesystem::path& site, Trade trade);

 private:
  void serve(const std::stop_token& stop);

  Client client_;
  Trade trade_;
  std::jthread thread_;
};

}  // namespace daybook::demo
