#include "engine/books/books.h"

#include "engine/books/tally_views.h"

namespace daybook {
namespace {

std::vector<protocol::JournalEntry> listJournal(const protocol::ListJournal& request,
                                                const Reading& reading) {
  const std::int64_t before = request.before.value_or(std::numeric_limits<std::int64_t>::max());
  const std::int64_t limit = pageSize(request.limit);
  Rows row =
      request.subject
          ? reading.db.query(
                "SELECT * FROM daybook_journal WHERE id < ? AND subject = ? "
                "ORDER BY id DESC LIMIT ?",
                before, request.subject, limit)
          : reading.db.query("SELECT * FROM daybook_journal WHERE id < ? ORDER BY id DESC LIMIT ?",
                             before, limit);
  std::vector<protocol::JournalEntry> entries;
  while (row.next()) {
    protocol::JournalEntry& entry = entries.emplace_back();
    row.into(entry.id, entry.at, entry.actor, entry.action, entry.subject, entry.detail);
  }
  return entries;
}

std::vector<protocol::DayTotals> listTotals(const protocol::ListTotals& request,
                                            const Reading& reading) {
  std::vector<protocol::DayTotals> totals;
  for (const TotalsRow& row :
       readTotals(reading.db, request.date.value_or(firstPossibleDate()),
                  request.date.value_or(lastPossibleDate()), pageSize(request.limit))) {
    totals.push_back(dayTotalsOf(row, reading.definitions));
  }
  return totals;
}

}  // namespace

Books::Books(Store& store, Catalog& catalog, Operations& operations)
    : calendar(store, catalog), log(store), totals(store, calendar) {
  operations.read<protocol::ListJournal>(listJournal);
  operations.read<protocol::ListTotals>(listTotals);
}

}  // namespace daybook
