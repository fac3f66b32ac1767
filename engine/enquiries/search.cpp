#include "engine/books/archives.h"
#include "engine/enquiries/enquiries.h"
#include "engine/posting/posting.h"
#include "engine/posting/value_search.h"

namespace daybook {

// The cursor is the negative of an item's id, and then a position of the log.
protocol::Matches searchTransactions(const protocol::SearchTransactions& request,
                                     const Reading& reading) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(40);
  const std::int64_t limit = pageSize(request.limit);
  const ValueSearch search(request.text);
  protocol::Matches page;
  // Whether to go on.
  const auto visit = [&](const Booking& entry, WorkState state, std::int64_t cursor) {
    if (search.finds(entry.key, entry.data)) {
      page.matches.push_back({std::string(entry.type), std::string(entry.key),
                              std::string(entry.origin), state,
                              amountOf(entry.amount.minor, reading.definitions)});
    }
    if (std::ssize(page.matches) == limit || std::chrono::steady_clock::now() > deadline) {
      page.next = cursor;
    }
    return !page.next;
  };
  const std::int64_t after = request.after.value_or(0);
  for (Rows row = reading.db.query("SELECT * FROM daybook_items WHERE id > -? AND kind = ?", after,
                                   Posting::kind);
       after <= 0 && row.next();) {
    if (const Item item = itemFrom(row);
        !visit(item.booking(), item.workState(), -number(item.id))) {
      return page;
    }
  }
  const auto read = [&](Database& holder, std::int64_t first, std::int64_t last) {
    for (Rows stored = holder.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ? "
                                    "AND entry IN ('posted', 'discarded') ORDER BY position DESC",
                                    first, last);
         stored.next();) {
      const LogRow row = logRowFrom(stored);
      if (!visit(row.entry,
                 row.kind == LogEntryKind::posted ? WorkState::posted : WorkState::discarded,
                 number(row.position))) {
        return false;
      }
    }
    return true;
  };
  readLog(reading.db, 1, after > 0 ? after - 1 : std::numeric_limits<std::int64_t>::max(), read,
          Direction::backwards);
  return page;
}

}  // namespace daybook
