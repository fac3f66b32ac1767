#include "app/ctl/day_text.h"

#include <algorithm>

#include "app/ctl/output.h"
#include "app/ctl/table.h"

namespace daybook::ctl {
namespace {

using protocol::TargetState;

std::string describeTargets(const protocol::DayInfo& day) {
  Table table({"TARGET", "STATE", ">CODE", ">TOOK", ">USUALLY", "MESSAGE"});
  for (const protocol::TargetInfo& it : day.targets) {
    table.add({it.name, std::string(nameOf(it.state)), it.code ? std::to_string(*it.code) : "",
               it.sent_at && it.answered_at ? describeDuration(*it.answered_at - *it.sent_at) : "",
               it.usual_ms ? describeDuration(*it.usual_ms) : "",
               it.state == TargetState::awaiting
                   ? fmt::format("awaits a reply with --id {} --run {}", it.id, it.run)
                   : it.message});
  }
  return day.targets.empty() ? "" : table.text();
}

std::string wayForward(const protocol::DayInfo& day) {
  if (day.state != DayState::complete_failed) {
    return "";
  }
  std::string lines;
  for (const protocol::TargetInfo& target : day.targets) {
    if (target.state == TargetState::outcome_unknown && !target.idempotent) {
      lines += fmt::format(
          "Find out whether {0} did its work, then say `daybookctl day target retry|done {0} "
          "--reason …`.\n",
          printable(target.name));
    }
  }
  return lines +
         fmt::format(
             "{}`daybookctl day end {}` resumes the close; what succeeded is not called again.\n",
             day.failures.empty() ? "" : "Once nothing stops it, ", day.date.text());
}

}  // namespace

std::string describeFailures(const std::vector<protocol::CheckFailure>& failures) {
  Table table({"CHECK", ">CODE", "MESSAGE"});
  for (const protocol::CheckFailure& failure : failures) {
    table.add({failure.name, std::to_string(failure.code), failure.message});
  }
  return table.text("  ");
}

std::string dayHeadline(const protocol::DayInfo& day) {
  return fmt::format("{} is {}: {} posted for {}.\n", day.date.text(), nameOf(day.state),
                     counted(day.posted, "transaction"), amountText(day.amount));
}

std::string describeDay(Invocation& invocation, const protocol::DayInfo& day) {
  Table facts({"", ""});
  if (day.waiting + day.stuck + day.late > 0) {
    facts.add({"Work", fmt::format("{} waiting, {} stuck, {} late", grouped(day.waiting),
                                   grouped(day.stuck), grouped(day.late))});
  }
  if (day.started_at) {
    facts.add({"Close", fmt::format("{}, run {}, {} by {} at {}", nameOf(day.mode), day.run,
                                    day.forced ? "forced, begun" : "begun", day.by,
                                    invocation.localTime(*day.started_at))});
  } else if (day.ends_at) {
    facts.add({"Ends at", invocation.localTime(*day.ends_at)});
  }
  if (day.time_left_ms && *day.time_left_ms > Duration()) {
    facts.add({"Time left", "about " + describeDuration(*day.time_left_ms)});
  }
  if (!day.failure.empty()) {
    facts.add({"Failure", day.failure});
  }
  if (day.seal) {
    facts.add({"Seal", *day.seal});
  }
  return paragraphs(
      {dayHeadline(day) + facts.text(), day.run > 0 ? describeTargets(day) : "",
       day.failures.empty() ? "" : "What stops its close:\n" + describeFailures(day.failures),
       wayForward(day)});
}

std::string describeReport(const std::vector<ReportTable>& tables) {
  std::vector<std::string> parts;
  for (const ReportTable& source : tables) {
    Table::Row headings;
    for (const ReportColumn& column : source.columns) {
      headings.push_back((column.kind == ReportColumn::Kind::text ? "" : ">") + column.title);
    }
    Table table(std::move(headings));
    for (Table::Row row : source.rows) {
      for (std::size_t at = 0; at < row.size(); ++at) {
        if (source.columns[at].kind != ReportColumn::Kind::text && !row[at].empty()) {
          row[at] = amountText({row[at]});
        }
      }
      table.add(std::move(row));
    }
    parts.push_back(source.title + '\n' + table.text("  "));
  }
  return paragraphs(std::move(parts));
}

}  // namespace daybook::ctl
