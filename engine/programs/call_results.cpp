#include "engine/programs/call_results.h"

#include <fmt/core.h>

#include <QString>

#include "engine/programs/call_limits.h"
#include "engine/values/text.h"
#include "engine/values/utf8.h"

namespace daybook {
namespace {

// Expects UTF-8, and leaves it so.
void cut(std::string& text, std::size_t most, std::string_view mark) {
  if (text.size() > most) {
    text.erase(startOf(text, most - mark.size()).size()).append(mark);
  }
}

}  // namespace

Duration timeoutOf(const Call& call, const ProgramDefinition& program) {
  return call.timeout > Duration::zero() ? call.timeout : program.timeout;
}

CallResult storable(CallResult raw) {
  if (raw.result.size() > limits::result_bytes) {
    raw.result.clear();
    if (raw.ending == Ending::succeeded) {
      // Not a refusal, which would invite a retry: the program has done its work.
      raw.ending = Ending::unknown;
      raw.message = fmt::format("the program succeeded, but its result is over the limit of {} MiB",
                                limits::result_bytes / limits::mebibyte);
    }
  }
  if (raw.ending != Ending::succeeded) {
    raw.message = printable(QString::fromStdString(raw.message).simplified().toStdString());
    cut(raw.message, limits::message_bytes, "…");
    if (raw.message.empty()) {
      raw.message = fmt::format("the program failed with code {}, and gave no message", raw.code);
    }
  }
  raw.output = asUtf8(raw.output);
  cut(raw.output, limits::output_bytes, "\n[the rest was cut]\n");
  return raw;
}

CallResult resultOf(const host_wire::Answer& answer) {
  const auto& [message, result, output] = answer.texts;
  const Ending ending = answer.fixed.ending;
  if (ending < Ending::succeeded || ending > Ending::cannot_start) {
    return {.ending = Ending::unknown, .message = "the program's host gave a garbled answer"};
  }
  return storable({.ending = ending,
                   .code = answer.fixed.code,
                   .message = std::string(ending == Ending::succeeded ? "" : message),
                   .result = std::string(result),
                   .output = std::string(output),
                   .took = std::chrono::microseconds(answer.fixed.took_us)});
}

CallResult cannotStart(std::string why) {
  return storable({.ending = Ending::cannot_start, .message = std::move(why)});
}

void deliver(EventLoop& loop, OutsideProgram::OnResults done, std::vector<CallResult> results) {
  loop.defer(
      [tell = std::move(done), all = std::move(results)]() mutable { tell(std::move(all)); });
}

}  // namespace daybook
