#pragma once

#include "tests/bench/loopback.h"
#include "tests/bench/process.h"

namespace daybook::bench {

// The tests' own RabbitMQ, on loopback. It takes connections once this is made.
class RabbitServer {
 public:
  static constexpr const char* user = "daybook";
  static constexpr const char* password = "a pass phrase";

  explicit RabbitServer(const std::filesystem::path& folder)
      : process_({{std::string(BENCH_SOURCE_FOLDER) + "/../broker/rabbit.sh", folder,
                   std::to_string(port_), std::to_string(freePort()), std::to_string(freePort()),
                   std::to_string(freePort())}}) {
    process_.awaitOutput("completed with");
  }

  Port port() const { return port_; }

 private:
  Port port_ = freePort();
  Process process_;
};

}  // namespace daybook::bench
