#include "engine/books/archives.h"
#include "engine/books/totals.h"
#include "engine/enquiries/enquiries.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

// A page ends at whichever comes first, counting the entries that it passes over.
constexpr std::int64_t entries_a_page = 5000;
constexpr std::size_t bytes_a_page = 4 * limits::mebibyte;

protocol::ExportPage exportRegister(Date from, Date to, std::int64_t after,
                                    const Reading& reading) {
  protocol::ExportPage page{{{"id", true},
                             {"type"},
                             {"key"},
                             {"origin"},
                             {"date"},
                             {"own_date"},
                             {"amount", true},
                             {"lines", true},
                             {"sender"},
                             {"accepted_at"},
                             {"posted_at"},
                             {"data"},
                             {"original"}}};
  Rows span = reading.db.query(
      "SELECT min(first_position) - 1, max(last_position) FROM daybook_totals "
      "WHERE date BETWEEN ? AND ?",
      from, to);
  span.next();
  std::int64_t seen = 0;
  std::size_t bytes = 0;
  const auto read = [&](Database& holder, std::int64_t first, std::int64_t last) {
    for (Rows stored =
             holder.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?", first, last);
         !page.next && stored.next();) {
      const LogRow row = logRowFrom(stored);
      const Booking& it = row.entry;
      if (row.kind == LogEntryKind::posted && it.date >= from && it.date <= to) {
        page.rows.push_back(
            {std::to_string(number(it.id)), std::string(it.type), std::string(it.key),
             std::string(it.origin), std::string(it.date.text()), std::string(it.own_date.text()),
             amountOf(it.amount.minor, reading.definitions).text, std::to_string(it.lines),
             std::string(it.sender), formatInstant(it.accepted_at), formatInstant(row.logged_at),
             std::string(it.data),
             reading.db
                 .value<std::string>("SELECT data FROM daybook_originals WHERE item = ?", it.id)
                 .value_or("")});
        bytes += it.data.size();
      }
      if (++seen == entries_a_page || bytes > bytes_a_page) {
        page.next = number(row.position);
      }
    }
    return !page.next;
  };
  if (after < span.get<std::int64_t>(1)) {
    readLog(reading.db, std::max(after, span.get<std::int64_t>(0)) + 1, span.get<std::int64_t>(1),
            read);
  }
  return page;
}

protocol::ExportPage exportJournal(Date from, Date to, std::int64_t after, const Reading& reading) {
  protocol::ExportPage page{{{"id", true}, {"at"}, {"actor"}, {"action"}, {"subject"}, {"detail"}}};
  std::int64_t seen = 0;
  for (Rows row = reading.db.query(
           "SELECT id, at, actor, action, subject, detail FROM daybook_journal WHERE id > ?",
           after);
       !page.next && row.next();) {
    const auto [id, at, actor, action, subject, detail] =
        row.as<std::int64_t, Instant, std::string, std::string, std::string, std::string>();
    if (const Date day = reading.definitions.site.time_zone.dateAt(at); day >= from && day <= to) {
      page.rows.push_back({std::to_string(id), formatInstant(at), actor, action, subject, detail});
    }
    if (++seen == entries_a_page) {
      page.next = id;
    }
  }
  return page;
}

}  // namespace

protocol::ExportPage exportBook(const protocol::ExportBook& request, const Reading& reading) {
  const Date from = request.from.value_or(firstPossibleDate());
  const Date to = request.to.value_or(lastPossibleDate());
  if (to < from) {
    fail(ErrorCode::invalid, "the first day, {}, is after the last, {}", from.text(), to.text());
  }
  return request.book == protocol::Book::journal ? exportJournal(from, to, request.after, reading)
                                                 : exportRegister(from, to, request.after, reading);
}

}  // namespace daybook
