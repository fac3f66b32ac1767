#include "engine/broker/reply.h"

#include <sysexits.h>

#include "engine/programs/call_results.h"
#include "engine/protocol/json_view.h"
#include "engine/values/error.h"

namespace daybook::broker {

WorkerReply::WorkerReply(const Incoming& incoming) : body(incoming.body) {
  try {
    const protocol::JsonDocument answer(incoming.is_text_or_binary ? body : "");
    const auto integer = [&](std::string_view name) {
      const auto member = answer.root().find(name);
      return member && !member->isNull() ? std::optional(member->integer()) : std::nullopt;
    };
    const auto said = answer.root().find("message");
    message = said ? said->plain() : "";
    run = integer("run");
    code = integer("code");
  } catch (const Error&) {
    code.reset();
  }
}

CallResult WorkerReply::result() const {
  if (!code) {
    return storable({.message = R"(its reply is not {"code": …, "message": …})", .output = body});
  }
  if (code == 0) {
    return storable({.ending = Ending::succeeded, .result = body, .output = body});
  }
  return storable({.ending = code == EX_TEMPFAIL ? Ending::passing : Ending::refused,
                   .code = static_cast<int>(std::clamp<std::int64_t>(
                       *code, std::numeric_limits<int>::min(), std::numeric_limits<int>::max())),
                   .message = message,
                   .output = body});
}

}  // namespace daybook::broker
