#include "app/ctl/waiting.h"

#include "app/ctl/interruption.h"
#include "app/ctl/progress_line.h"

namespace daybook::ctl {

Answer<protocol::Status> drainSite(Invocation& invocation) {
  const std::stop_token stop = interruption();
  ProgressLine progress;
  std::int64_t deepest = 0;
  while (!stop.stop_requested()) {
    auto answer = invocation.ask(protocol::Drain{std::chrono::milliseconds(200)});
    if (answer.value.fault) {
      fail(ErrorCode::unavailable, "work is paused: {}", *answer.value.fault);
    }
    if (answer.value.idle) {
      return answer;
    }
    std::int64_t depth = 0;
    for (const protocol::QueueStatus& queue : answer.value.queues) {
      depth += queue.depth;
    }
    deepest = std::max(deepest, depth);
    progress.show("Draining", deepest - depth, deepest, grouped(depth) + " waiting");
  }
  fail(ErrorCode::refused, "interrupted; what has not been worked stays queued");
}

std::string whyWorkWaits(Invocation& invocation) {
  Client& client = invocation.client();
  std::string lines;
  protocol::Status status;
  try {
    status = client.call(protocol::GetStatus{});
  } catch (const Error& error) {
    // A sender may not see the queues.
    if (error.code() != ErrorCode::forbidden) {
      throw;
    }
  }
  for (const protocol::QueueStatus& queue : status.queues) {
    for (const auto& item : client.call(protocol::ListWaiting{.name = queue.name, .limit = 1})) {
      if (item.kind == "transaction") {
        lines += fmt::format("  {}: {}\n", printable(queue.name), printable(item.why));
      }
    }
  }
  return lines;
}

std::string noEngineNote(Invocation& invocation) {
  return invocation.engineStays()
             ? ""
             : "No engine is running, so work waits for `daybookctl drain` or `serve`.\n";
}

}  // namespace daybook::ctl
