#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/descriptor.h"

namespace daybook::bench {

struct Account {
  uid_t user = 0;
  gid_t group = 0;
};

struct Command {
  std::vector<std::string> words;
  std::filesystem::path folder = ".";
  // Only root can give one.
  std::optional<Account> account;
};

// A child process. It is stopped by its id when this is destroyed, and killed if the benchmark is.
class Process {
 public:
  explicit Process(Command command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Returns once a server has printed `words` on either stream.
  void awaitOutput(std::string_view words);
  // Waits for the end and gives the standard output. Any status but 0 abandons the benchmark.
  std::string finish();
  double peakResidentMib() const;

 private:
  bool hasEnded();
  [[noreturn]] void reportFailure() const;

  std::string name_;
  Descriptor output_;
  Descriptor errors_;
  pid_t id_ = 0;
  bool ended_ = false;
};

inline std::string runCommand(Command command) {
  return Process(std::move(command)).finish();
}

}  // namespace daybook::bench
