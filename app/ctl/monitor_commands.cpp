#include "app/ctl/commands.h"
#include "app/ctl/reason.h"
#include "app/ctl/waiting.h"

namespace daybook::ctl {
namespace {

template <class Operation>
Answer<protocol::QueueStatus> controlMonitor(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  return invocation.ask(Operation{arguments.text("NAME"), reasonOf(arguments)});
}

Report monitorReport(const Answer<protocol::QueueStatus>& answer, std::string_view done) {
  return {answer.json, fmt::format("{} {}, with {} waiting.\n", done, printable(answer.value.name),
                                   counted(answer.value.depth, "item"))};
}

Report runMonitorStart(Invocation& invocation) {
  const auto answer = controlMonitor<protocol::InitiateMonitor>(invocation);
  Report report = monitorReport(answer, "Initiated");
  if (answer.value.shutdown_queued) {
    report.text += "A shutdown is still queued, and will stop it again.\n";
  }
  report.text += answer.value.depth > 0 ? noEngineNote(invocation) : "";
  return report;
}

Report runMonitorCancel(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  return monitorReport(invocation.ask(protocol::CancelMonitor{
                           arguments.text("NAME"), reasonOf(arguments), arguments.has("--now")}),
                       "Cancelled");
}

Report runMonitorShutdown(Invocation& invocation) {
  const auto answer = controlMonitor<protocol::ShutDownMonitor>(invocation);
  return monitorReport(answer, answer.value.shutdown_queued ? "Queued a shutdown of" : "Shut down");
}

Report runMonitorWorkers(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [queue, json] =
      invocation.ask(protocol::SetWorkers{arguments.text("NAME"), *arguments.integer("N")});
  return {json,
          fmt::format("{} has {}.\n", printable(queue.name), counted(queue.workers, "worker"))};
}

}  // namespace

Command monitorCommand() {
  const Parameter name{"NAME", "The monitor, which has its queue's name", Occurs::required};
  const Parameter reason = reasonOption();
  return group(
      "monitor", "Start, stop or resize a queue's monitor",
      {{"start", "Initiate a monitor, so that it works its queue", {name, reason}, runMonitorStart},
       {"cancel",
        "Stop it once its running work is done, until it is started again",
        {name, reason, {"--now", "Also end its running programs, with their outcome unknown"}},
        runMonitorCancel},
       {"shutdown",
        "Stop it once it has worked all that is queued now",
        {name, reason},
        runMonitorShutdown},
       {"workers",
        "Set how many items it may work at once",
        {name, {"N", "The number of workers", Occurs::required}},
        runMonitorWorkers}});
}

}  // namespace daybook::ctl
