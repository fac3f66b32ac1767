#include <algorithm>
#include <thread>

#include "app/ctl/commands.h"
#include "app/ctl/day_text.h"
#include "app/ctl/interruption.h"
#include "app/ctl/output.h"
#include "app/ctl/reason.h"
#include "engine/client/day_ending.h"

namespace daybook::ctl {
namespace {

using protocol::TargetDecision;

// Why a day that was to be ended has not been; empty if it has, or is on its way.
std::string dayTrouble(const protocol::DayInfo& day) {
  if (day.state == DayState::complete_failed) {
    return fmt::format("the end of {} failed: {}", day.date.text(), day.failure);
  }
  return day.state == DayState::open
             ? fmt::format("{} did not pass its check, and stays open", day.date.text())
             : "";
}

Report runDayShow(Invocation& invocation) {
  const auto [day, json] =
      invocation.ask(protocol::ShowDay{invocation.arguments().parsed("DATE", Date::parse)});
  return {json, describeDay(invocation, day)};
}

Report runDayCheck(Invocation& invocation) {
  const auto [result, json] =
      invocation.ask(protocol::CheckDay{invocation.arguments().parsed("DATE", Date::parse)});
  if (result.ok) {
    return {json, fmt::format("Nothing would stop the close of {}.\n", result.date.text())};
  }
  return {json, describeFailures(result.failures),
          fmt::format("{} would stop the close of {}",
                      counted(std::ssize(result.failures), "thing"), result.date.text())};
}

constexpr std::string_view day_interrupted = "a close that has begun goes on when an engine runs";

Report runDayEnd(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const protocol::EndDay request{arguments.parsed("DATE", Date::parse), arguments.has("--force"),
                                 reasonOf(arguments)};
  if (request.force && trimmed(request.reason).empty()) {
    fail(ErrorCode::usage, "--force needs --reason");
  }
  Client& client = invocation.client({.monitors = true});
  const protocol::DayInfo day = interruptibly(client, day_interrupted, [&] {
    return endDay(client, request,
                  arguments.has("--wait") ? Follow::to_the_end : Follow::until_sent);
  });
  return {protocol::toJson(day), describeDay(invocation, day), dayTrouble(day)};
}

Report runDayCatchUp(Invocation& invocation) {
  const std::optional<Date> last = invocation.arguments().parsed("--to", Date::parse);
  Client& client = invocation.client({.monitors = true});
  const CaughtUp result = interruptibly(client, day_interrupted, [&] {
    return catchUp(client, last, [&](const protocol::DayInfo& day) {
      print(invocation.wantsJson() ? "" : dayHeadline(day));
    });
  });
  if (result.ok) {
    return {protocol::toJson(result), result.days.empty() ? "No day is due to be ended.\n" : ""};
  }
  return {protocol::toJson(result), describeDay(invocation, result.days.back()),
          dayTrouble(result.days.back())};
}

Report runDayReply(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [receipt, json] = invocation.ask(
      protocol::ReplyToDay{arguments.text("--id"), *arguments.integer("--run"),
                           arguments.integer("--code"), arguments.optional("--message")});
  return {json, fmt::format("The reply {}; {} is {}.\n",
                            receipt.counted ? "counts" : "is recorded, and changes nothing",
                            receipt.date.text(), nameOf(receipt.state))};
}

template <TargetDecision Decision>
Report runDayTarget(Invocation& invocation) {
  const std::string name = invocation.arguments().text("NAME");
  Client& client = invocation.client({.monitors = Decision == TargetDecision::retry});
  protocol::DayInfo day =
      client.call(protocol::DecideTarget{name, Decision, reasonOf(invocation.arguments())});
  // An engine of this command's must stay until it has sent the message again.
  while (Decision == TargetDecision::retry && day.state == DayState::complete_waiting &&
         std::ranges::find(day.targets, name, &protocol::TargetInfo::name)->state ==
             protocol::TargetState::pending) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    day = client.call(protocol::ShowDay{day.date});
  }
  return {protocol::toJson(day), describeDay(invocation, day)};
}

Report runDayStopWaiting(Invocation& invocation) {
  const auto [day, json] = invocation.ask(protocol::StopWaiting{reasonOf(invocation.arguments())});
  return {json, describeDay(invocation, day)};
}

Report runDayReport(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  arguments.allowOneOf({"--csv", "--json"});
  const auto [report, json] =
      invocation.ask(protocol::ReportDay{*arguments.parsed("DATE", Date::parse)});
  const std::vector<ReportTable> tables = reportTables(report);
  return {json, arguments.has("--csv") ? reportCsv(tables) : describeReport(tables)};
}

}  // namespace

Command dayCommand() {
  const Parameter date{"DATE", "The day, as YYYY-MM-DD", Occurs::required};
  const Parameter reason = reasonOption();
  const Parameters decision{{"NAME", "The target", Occurs::required},
                            reasonOption(Occurs::required)};
  return group(
      "day", "See, check and end business days",
      {{"show",
        "Show a day and its close",
        {{"DATE", "The day, as YYYY-MM-DD; by default the current one"}},
        runDayShow},
       {"check",
        "List what would stop the close, asking every target; changes nothing",
        {{"DATE", "The day, as YYYY-MM-DD; by default the oldest that is not complete"}},
        runDayCheck},
       {"end",
        "Check a day, cut it off and run its targets; or resume a failed close",
        {date,
         {"--wait", "In async mode, wait for every reply too"},
         {"--force",
          "Pass over failed checks, and hold unposted work over to the next day; needs --reason"},
         reason},
        runDayEnd,
        {"day end 2026-03-02", "day end 2026-03-02 --force --reason 'Till 3 is down'"}},
       {"reply",
        "Give a target's later answer, in an async close",
        {{"--id ID", "The message's id", Occurs::required},
         {"--run N", "The run that sent it", Occurs::required},
         {"--code C", "The answer's code, which is 0 for success", Occurs::required},
         {"--message TEXT", "What went wrong"}},
        runDayReply},
       group("target", "Decide on a target that failed or never answered",
             {{"retry", "Let the target be called again", decision,
               runDayTarget<TargetDecision::retry>},
              {"done", "Say that the target did its work, though it never answered", decision,
               runDayTarget<TargetDecision::done>},
              {"waive", "Let the day complete without the target", decision,
               runDayTarget<TargetDecision::waive>}}),
       {"stop-waiting", "Fail the close that is under way", {reason}, runDayStopWaiting},
       {"catch-up",
        "End the overdue days in order, and stop at a failure",
        {{"--to DATE", "The last day to end; by default the last that is overdue"}},
        runDayCatchUp},
       {"report",
        "Print a day's totals, exceptions, targets and seal",
        {date, {"--csv", "Print it as CSV, for a spreadsheet"}},
        runDayReport}});
}

}  // namespace daybook::ctl
