#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace daybook::broker {

// Names a message that the broker still holds, until it is accepted.
enum class Receipt : std::uint64_t {};

struct Incoming {
  Receipt receipt{};
  std::string id;
  std::string correlation_id;
  std::string subject;
  // A text or binary body as it came; any other as Proton prints it.
  std::string body;
  bool is_text_or_binary = true;
};

// Always durable.
struct Outgoing {
  std::string address;
  std::string id;
  std::string reply_to;
  std::string subject;
  std::string content_type;
  std::string body;
  bool binary = false;
  std::vector<std::pair<std::string, std::string>> properties;
};

enum class Fate {
  accepted,
  rejected,     // the broker will not take this message
  released,     // it did not take it, but may later
  bad_address,  // it will not take any message for the address
  unsent,       // there was no connection, so it certainly did not leave
  lost,         // it left, and the connection broke before the broker said anything
};

// A message on its way to the broker.
class Sending {
 public:
  // Called once unless the message was withdrawn, on any thread.
  using Done = std::function<void(Fate fate, const std::string& why)>;

  Sending(Outgoing what, Done when_done) : message(std::move(what)), done(std::move(when_done)) {}

  // True for the first caller alone. The connection claims it to send it, and anyone else to
  // withdraw it.
  bool claim() { return !claimed_.exchange(true); }
  void failUnsent(Fate fate, const std::string& why) {
    if (claim()) {
      done(fate, why);
    }
  }

  const Outgoing message;
  const Done done;

 private:
  std::atomic<bool> claimed_ = false;
};

}  // namespace daybook::broker
