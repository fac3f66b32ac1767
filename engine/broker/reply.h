#pragma once

#include "engine/broker/message.h"
#include "engine/programs/outside_program.h"

namespace daybook::broker {

// What a worker or a day target answers: {code, message}, and any result beside them.
struct WorkerReply {
  explicit WorkerReply(const Incoming& incoming);

  // As the end of a call. Code 75 is a passing failure, as it is for an executable.
  CallResult result() const;

  // None if the body is no such answer.
  std::optional<std::int64_t> code;
  std::string message;
  // Of the day's close.
  std::optional<std::int64_t> run;
  std::string body;
};

}  // namespace daybook::broker
