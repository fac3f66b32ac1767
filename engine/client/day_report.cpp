#include "engine/client/day_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/protocol/amounts.h"
#include "engine/values/csv.h"
#include "engine/values/text.h"
#include "engine/values/time_zone.h"

namespace daybook {
namespace {

using Kind = ReportColumn::Kind;

std::string wallTime(const TimeZone& zone, std::optional<Instant> instant) {
  return instant ? zone.localTime(std::chrono::floor<std::chrono::seconds>(*instant)).text() : "";
}

template <class Enum>
std::string inWords(Enum value) {
  std::string words(nameOf(value));
  std::ranges::replace(words, '_', ' ');
  return words;
}

ReportTable summaryTable(const protocol::DayReport& day, const TimeZone& zone,
                         const std::string& amount) {
  ReportTable table{"Summary", {{}, {}}};
  const auto add = [&](const char* name, std::string value) {
    if (!value.empty()) {
      table.rows.push_back({name, std::move(value)});
    }
  };
  add("Site", fmt::format("{} ({})", day.site_name, day.site));
  add("Business day", std::string(day.date.text()));
  add("State", inWords(day.state) + (day.forced ? ", forced" : ""));
  add("Failure", day.failure);
  add("Posted", fmt::format("{} for {}", counted(day.posted, "transaction"), amount));
  add("Exceptions", fmt::format("{} late, {} discarded, {} held over", grouped(day.late),
                                grouped(day.discarded), grouped(day.held_over)));
  if (day.run > 0) {
    add("Close", fmt::format("{}, run {}, by {}", nameOf(day.mode), day.run, day.by));
  }
  add("Started", wallTime(zone, day.started_at));
  add("Finished", wallTime(zone, day.finished_at));
  add("Time zone", day.time_zone);
  add("Seal", day.seal.value_or(""));
  add("Seal before", day.previous_seal.value_or(""));
  return table;
}

std::string figureText(std::int64_t count) {
  return std::to_string(count);
}
std::string figureText(const protocol::Amount& amount) {
  return amount.text;
}
std::int64_t sum(std::int64_t one, std::int64_t other) {
  return one + other;
}

// The columns are in the order of the balance: the first two make up the other four.
template <class Figures>
ReportTable totalsTable(const protocol::DayReport& day, std::string title, Kind kind,
                        Figures protocol::DayTotals::*figures) {
  ReportTable table{std::move(title), {{"Origin"}, {"Type"}}};
  for (const char* name : {"Accepted", "Adjusted", "Posted", "Waiting", "Stuck", "Discarded"}) {
    table.columns.push_back({name, kind});
  }
  constexpr std::array members{&Figures::accepted, &Figures::adjusted, &Figures::posted,
                               &Figures::waiting,  &Figures::stuck,    &Figures::discarded};
  const auto add = [&](const std::string& origin, const std::string& type, const Figures& part) {
    std::vector<std::string> row{origin, type};
    for (const auto member : members) {
      row.push_back(figureText(part.*member));
    }
    table.rows.push_back(std::move(row));
  };
  Figures all;
  for (const protocol::DayTotals& part : day.totals) {
    add(part.origin, part.type, part.*figures);
    for (const auto member : members) {
      all.*member = sum(all.*member, part.*figures.*member);
    }
  }
  table.ends_with_total = table.rows.size() > 1;
  if (table.ends_with_total) {
    add("Total", "", all);
  }
  return table;
}

ReportTable itemsTable(std::string title, const std::vector<protocol::ReportedItem>& items,
                       std::int64_t count) {
  if (count > std::ssize(items)) {
    title += fmt::format(": the first {} of {}", grouped(std::ssize(items)), grouped(count));
  }
  ReportTable table{std::move(title),
                    {{"Type"}, {"Key"}, {"Origin"}, {"Own date"}, {"Amount", Kind::amount}}};
  for (const protocol::ReportedItem& item : items) {
    table.rows.push_back(
        {item.type, item.key, item.origin, std::string(item.own_date.text()), item.amount.text});
  }
  return table;
}

ReportTable targetsTable(const protocol::DayReport& day, const TimeZone& zone) {
  ReportTable table{
      "Targets", {{"Target"}, {"Result"}, {"Code", Kind::count}, {"Sent"}, {"Took"}, {"Message"}}};
  for (const protocol::TargetInfo& it : day.targets) {
    table.rows.push_back(
        {it.name, inWords(it.state), it.code ? std::to_string(*it.code) : "",
         wallTime(zone, it.sent_at),
         it.sent_at && it.answered_at ? describeDuration(*it.answered_at - *it.sent_at) : "",
         it.message});
  }
  return table;
}

ReportTable actionsTable(const protocol::DayReport& day, const TimeZone& zone) {
  ReportTable table{"Who did what", {{"When"}, {"Who"}, {"What"}, {"Detail"}}};
  for (const protocol::JournalEntry& entry : day.actions) {
    table.rows.push_back(
        {wallTime(zone, entry.at), entry.actor, entry.action + " the day", entry.detail});
  }
  return table;
}

}  // namespace

std::vector<ReportTable> reportTables(
    const protocol::DayReport& report,
    const std::function<std::string(const protocol::Amount&)>& money) {
  const TimeZone zone(report.time_zone);
  std::vector<ReportTable> tables{
      summaryTable(report, zone,
                   money ? money(report.amount) : report.amount.text + ' ' + report.currency),
      totalsTable(report, "Control totals by count", Kind::count, &protocol::DayTotals::counts),
      totalsTable(report, "Control totals by amount", Kind::amount, &protocol::DayTotals::amounts),
      targetsTable(report, zone),
      itemsTable("Late", report.late_items, report.late),
      itemsTable("Discarded", report.discarded_items, report.discarded),
      itemsTable("Held over", report.held_over_items, report.held_over),
      actionsTable(report, zone)};
  std::erase_if(tables, [](const ReportTable& table) { return table.rows.empty(); });
  return tables;
}

std::string reportCsv(const std::vector<ReportTable>& tables) {
  std::vector<std::string> blocks;
  for (const ReportTable& table : tables) {
    std::string& block = blocks.emplace_back(csvText(table.title) + '\n');
    std::vector<std::string> fields;
    fields.reserve(table.columns.size());
    for (const ReportColumn& column : table.columns) {
      fields.push_back(csvText(column.title));
    }
    block += fields.front().empty() ? "" : joined(fields, ",") + '\n';
    for (const std::vector<std::string>& row : table.rows) {
      for (std::size_t at = 0; at < row.size(); ++at) {
        fields[at] = table.columns[at].kind == Kind::text ? csvText(row[at]) : row[at];
      }
      block += joined(fields, ",") + '\n';
    }
  }
  return joined(blocks, "\n");
}

}  // namespace daybook
