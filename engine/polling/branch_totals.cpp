#include "engine/polling/branch_totals.h"

#include "engine/operations/operations.h"

namespace daybook::polling {
namespace {

struct ReportedType {
  std::string type;
  std::int64_t count = 0;
  std::int64_t amount = 0;
};
BOOST_DESCRIBE_STRUCT(ReportedType, (), (type, count, amount))

struct ReportedDay {
  Date date;
  std::vector<ReportedType> types;
};
BOOST_DESCRIBE_STRUCT(ReportedDay, (), (date, types))

}  // namespace

void addArrived(Database& db, std::string_view link, const ArrivedTotals& arrived) {
  for (const auto& [of, tally] : arrived) {
    db.run(
        "INSERT INTO daybook_link_totals VALUES (?, ?, 0, ?, ?, ?) ON CONFLICT DO UPDATE "
        "SET count = count + excluded.count, amount = amount + excluded.amount",
        link, of.first, of.second, tally.count, static_cast<std::int64_t>(tally.amount));
  }
}

std::string dayReportOf(Database& db, const Definitions& definitions, const LinkDefinition& link,
                        Date date) {
  ReportedDay report{date};
  for (const TotalsRow& row : readTotals(db, date, date)) {
    if (const Tally& posted = row.tallies[Column::posted];
        row.origin == definitions.site.id && link.send.passesType(row.type)) {
      report.types.push_back({row.type, posted.count, static_cast<std::int64_t>(posted.amount)});
    }
  }
  return protocol::toJson(report);
}

Date storeDayReport(Database& db, std::string_view link, std::string_view json) {
  auto report = protocol::fromJson<ReportedDay>(json);
  report.types.emplace_back();
  db.run("DELETE FROM daybook_link_totals WHERE (link, date, reported) = (?, ?, 1)", link,
         report.date);
  for (const ReportedType& it : report.types) {
    db.run("REPLACE INTO daybook_link_totals VALUES (?, ?, 1, ?, ?, ?)", link, report.date, it.type,
           it.count, it.amount);
  }
  return report.date;
}

protocol::BranchDay branchDayOf(Database& db, const Definitions& definitions,
                                const LinkDefinition& link, Date date) {
  protocol::BranchDay day{link.name, link.mustReportOn(date)};
  Tally reported;
  Tally received;
  std::map<std::string, Tally> gaps;
  for (Rows row = db.query("SELECT reported, type, count, amount FROM daybook_link_totals "
                           "WHERE link = ? AND date = ?",
                           link.name, date);
       row.next();) {
    const auto [is_report, type, count, amount] =
        row.as<bool, std::string, std::int64_t, std::int64_t>();
    day.reported = day.reported || is_report;
    if (link.receive.passesType(type)) {
      (is_report ? reported : received).add(count, amount);
      gaps[type].add(is_report ? count : -count, is_report ? MoneySum{amount} : -MoneySum{amount});
    }
  }
  day.agrees = day.reported &&
               std::ranges::all_of(gaps, [](const auto& gap) { return gap.second == Tally(); });
  day.reported_count = reported.count;
  day.reported_amount = amountOf(reported.amount, definitions);
  day.received_count = received.count;
  day.received_amount = amountOf(received.amount, definitions);
  return day;
}

}  // namespace daybook::polling
