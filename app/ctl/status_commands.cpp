#include <algorithm>

#include "app/ctl/commands.h"
#include "app/ctl/output.h"
#include "app/ctl/table.h"
#include "app/ctl/waiting.h"
#include "engine/protocol/alarms.h"
#include "engine/protocol/days.h"
#include "engine/protocol/intakes.h"

namespace daybook::ctl {
namespace {

// Why a monitor is not simply at work, or nothing.
std::string monitorNote(const protocol::QueueStatus& queue, Instant now) {
  if (queue.blocker) {
    return fmt::format("{} {} holds back {}: {}", queue.blocker->type, queue.blocker->key,
                       counted(queue.blocker->held, "item"), queue.blocker->message);
  }
  if (queue.shutdown_queued) {
    return "stops once it has worked what was queued before the shutdown";
  }
  if (queue.state == MonitorState::waiting || queue.state == MonitorState::posting ||
      queue.by.empty()) {
    return "";
  }
  return fmt::format("{} {} ago by {}{}{}", nameOf(queue.state), ageText(queue.since, now),
                     queue.by, queue.why.empty() ? "" : ": ", queue.why);
}

std::string describeQueues(const protocol::Status& status) {
  Table queues({"QUEUE", "MONITOR", "ORDER", ">WORKERS", ">WAITING", ">OLDEST", ">STUCK"});
  std::string notes;
  for (const protocol::QueueStatus& queue : status.queues) {
    queues.add({queue.name, std::string(nameOf(queue.state)), std::string(nameOf(queue.order)),
                grouped(queue.workers), grouped(queue.depth),
                queue.oldest ? ageText(*queue.oldest, status.now) : "-", grouped(queue.stuck)});
    if (const std::string note = monitorNote(queue, status.now); !note.empty()) {
      notes += printable(queue.name + ": " + note) + '\n';
    }
  }
  return paragraphs({queues.text(), notes});
}

std::string describeTotals(const protocol::Counts& counts, const protocol::Amounts& amounts) {
  Table totals({"ALL DAYS", ">ACCEPTED", ">POSTED", ">WAITING", ">STUCK", ">DISCARDED"});
  totals.add({"count", grouped(counts.accepted), grouped(counts.posted), grouped(counts.waiting),
              grouped(counts.stuck), grouped(counts.discarded)});
  totals.add({"amount", amountText(amounts.accepted), amountText(amounts.posted),
              amountText(amounts.waiting), amountText(amounts.stuck),
              amountText(amounts.discarded)});
  const bool adjusted =
      counts.adjusted != 0 || amounts.adjusted.text.find_first_of("123456789") != std::string::npos;
  return totals.text() +
         (adjusted
              ? fmt::format("Edits and hold-overs adjust what was accepted by {}, amount {}.\n",
                            grouped(counts.adjusted), amountText(amounts.adjusted))
              : "");
}

// An earlier day whose close is under way or has failed, and alarms.
void addConcerns(Table& heading, Client& client, const protocol::Status& status) {
  const protocol::DayInfo ending = client.call(protocol::ShowDay{.next_to_end = true});
  if (ending.date != status.day.date) {
    heading.add({"Close", fmt::format("{0} is {1}; see `daybookctl day show {0}`",
                                      ending.date.text(), nameOf(ending.state))});
  }
  if (const auto alarms = client.call(protocol::ListAlarms{}); !alarms.empty()) {
    heading.add({"Alarms", fmt::format("{} in force; see `daybookctl alarm list`",
                                       grouped(std::ssize(alarms)))});
  }
}

Report statusReport(Invocation& invocation, const Answer<protocol::Status>& answer) {
  if (invocation.wantsJson()) {
    return {answer.json};
  }
  const protocol::Status& status = answer.value;
  Table heading({"", ""});
  heading.add({"Site", status.site});
  heading.add({"Day", fmt::format("{}, {}: {} posted, amount {}", status.day.date.text(),
                                  nameOf(status.day.state), grouped(status.day.posted),
                                  amountText(status.day.amount))});
  const std::string listen = status.engine.listen ? ", on " + *status.engine.listen : "";
  heading.add({"Engine", status.engine.resident
                             ? fmt::format("process {}{}", status.engine.pid, listen)
                             : "none is running; `daybookctl serve` starts one"});
  if (status.fault) {
    heading.add({"Paused", *status.fault});
  } else {
    addConcerns(heading, invocation.client(), status);
  }
  return {answer.json, fmt::format("{}\n{}\n{}", heading.text(), describeQueues(status),
                                   describeTotals(status.totals, status.amounts))};
}

Report runStatus(Invocation& invocation) {
  const auto answer = invocation.ask(protocol::GetStatus{});
  Report report = statusReport(invocation, answer);
  const bool work_waits = std::ranges::count(answer.value.queues, MonitorState::posting,
                                             &protocol::QueueStatus::state) > 0;
  report.text = paragraphs({report.text, work_waits ? noEngineNote(invocation) : ""});
  return report;
}

Report runDrain(Invocation& invocation) {
  invocation.client({.monitors = true});
  invocation.ask(protocol::ReadIntakes{});
  return statusReport(invocation, drainSite(invocation));
}

}  // namespace

Command statusCommand() {
  return {"status", "Show the day, each monitor and the totals", {}, runStatus};
}

Command drainCommand() {
  return {"drain", "Work the queues until nothing more can run", {}, runDrain};
}

}  // namespace daybook::ctl
