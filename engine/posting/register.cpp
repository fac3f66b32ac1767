#include "engine/posting/register.h"

#include "engine/books/archives.h"
#include "engine/books/totals.h"
#include "engine/keys/keys.h"
#include "engine/posting/value_search.h"
#include "engine/queues/steps.h"
#include "engine/scripts/audit_view.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;
using protocol::TransactionSummary;

// A search gives back what it has after this long, so that it never holds a snapshot.
constexpr auto search_time = 40ms;

TransactionSummary summaryOf(const Booking& entry, WorkState state,
                             const Definitions& definitions) {
  return {entry.id,
          std::string(entry.type),
          std::string(entry.key),
          std::string(entry.origin),
          state,
          entry.date,
          entry.own_date,
          amountOf(entry.amount.minor, definitions),
          entry.lines,
          entry.accepted_at};
}

TransactionSummary summaryOf(const LogRow& row, const Definitions& definitions) {
  TransactionSummary summary = summaryOf(
      row.entry, row.kind == LogEntryKind::posted ? WorkState::posted : WorkState::discarded,
      definitions);
  summary.finished_at = row.logged_at;
  return summary;
}

void readLogRow(Database& db, LogPosition position, const std::function<void(const LogRow&)>& use) {
  readLog(db, number(position), number(position), [&](Database& holder, auto... /*span*/) {
    Rows row = holder.query("SELECT * FROM daybook_log WHERE position = ?", position);
    if (!row.next()) {
      fail(ErrorCode::internal, "entry {} of the log is missing; run verify", number(position));
    }
    use(logRowFrom(row));
    return true;
  });
}

protocol::TransactionDetail showTransaction(const protocol::ShowTransaction& request,
                                            const Reading& reading, const ItemView& view,
                                            const WaysOnward& ways_onward) {
  const auto unknown = [&] {
    return Error(ErrorCode::not_found, fmt::format("there is no {} with the key {}",
                                                   printable(request.type), cited(request.key)));
  };
  const auto key =
      Keys(reading.db)
          .find({request.origin.value_or(reading.definitions.site.id), request.type, request.key});
  if (!key) {
    throw unknown();
  }
  protocol::TransactionDetail detail;
  std::vector<protocol::TimelineStep> onward;
  if (const std::optional<Item> item = findItem(reading.db, key->id)) {
    detail = {summaryOf(item->booking(), item->workState(), reading.definitions),
              view.why(reading, *item).sentence,
              item->sender,
              {item->data}};
  } else {
    readLogRow(reading.db, key->position, [&](const LogRow& row) {
      detail = {summaryOf(row, reading.definitions),
                "",
                std::string(row.entry.sender),
                {std::string(row.entry.data)},
                auditEntries(row.audit, reading.definitions)};
      onward = ways_onward(reading, row);
    });
  }
  if (!reading.caller.has(protocol::Right::view)) {
    if (detail.sender != reading.caller.name) {
      throw unknown();
    }
    // The master files are not a sender's to see.
    detail.audit.clear();
  }
  detail.timeline = stepsOf(reading.db, key->id);
  if (detail.state == WorkState::posted) {
    const std::string posted = fmt::format(
        "Posted to {}{}", detail.date.text(),
        detail.own_date < detail.date ? fmt::format(", late for {}", detail.own_date.text()) : "");
    detail.timeline.push_back({*detail.finished_at, posted});
    detail.timeline.insert(detail.timeline.end(), onward.begin(), onward.end());
    detail.why = posted + '.';
  } else if (detail.state == WorkState::discarded && !detail.timeline.empty()) {
    detail.why = detail.timeline.back().what;
  }
  detail.timeline.insert(detail.timeline.begin(),
                         {detail.accepted_at, "Accepted from " + detail.sender});
  return detail;
}

std::vector<TransactionSummary> findTransactions(const protocol::FindTransactions& request,
                                                 const Reading& reading) {
  std::vector<TransactionSummary> found;
  for (const KeyEntry& key :
       Keys(reading.db)
           .findByStart(request.key, static_cast<std::size_t>(pageSize(request.limit)))) {
    if (const std::optional<Item> item = findItemHead(reading.db, key.id)) {
      found.push_back(summaryOf(item->booking(), item->workState(), reading.definitions));
    } else {
      readLogRow(reading.db, key.position,
                 [&](const LogRow& row) { found.push_back(summaryOf(row, reading.definitions)); });
    }
  }
  return found;
}

// The part of the log that holds all that the filters could pass.
std::pair<std::int64_t, std::int64_t> spanOf(const protocol::ListRegister& request, Database& db) {
  constexpr std::int64_t end = std::numeric_limits<std::int64_t>::max();
  std::pair<std::int64_t, std::int64_t> span{0, end};
  if (request.date || request.type || request.origin) {
    Rows row = db.query(
        "SELECT min(first_position), max(last_position) FROM daybook_totals "
        "WHERE date BETWEEN ? AND ? AND type = ifnull(?, type) AND origin = ifnull(?, origin)",
        request.date.value_or(firstPossibleDate()), request.date.value_or(lastPossibleDate()),
        request.type, request.origin);
    row.next();
    row.into(span.first, span.second);
  }
  const auto past = [](LogPosition position, int step) {
    return std::clamp<std::int64_t>(number(position), 0, end - 1) + step;
  };
  return {std::max(span.first, request.after ? past(*request.after, 1) : 0),
          std::min(span.second, request.before ? past(*request.before, -1) : end)};
}

protocol::RegisterPage listRegister(const protocol::ListRegister& request, const Reading& reading) {
  const auto limit = static_cast<std::size_t>(pageSize(request.limit));
  const auto deadline = std::chrono::steady_clock::now() + search_time;
  const auto [first, last] = spanOf(request, reading.db);
  const ValueSearch search(request.search.value_or(""));
  protocol::RegisterPage page;
  const auto read = [&](Database& holder, std::int64_t from, std::int64_t to) {
    for (Rows stored =
             request.after
                 ? holder.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?", from,
                                to)
                 : holder.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ? "
                                "ORDER BY position DESC",
                                from, to);
         stored.next();) {
      const LogRow row = logRowFrom(stored);
      const Booking& entry = row.entry;
      if (row.kind == LogEntryKind::posted && request.date.value_or(entry.date) == entry.date &&
          (!request.type || request.type == entry.type) &&
          (!request.origin || request.origin == entry.origin) &&
          search.finds(entry.key, entry.data)) {
        page.rows.push_back({summaryOf(row, reading.definitions), row.position});
      }
      if (page.rows.size() == limit || std::chrono::steady_clock::now() > deadline) {
        page.next = row.position;
        return false;
      }
    }
    // What is at hand comes first, so that a missing archive keeps only its own days from view.
    if (!request.after && !page.rows.empty() && from > std::max<std::int64_t>(first, 1)) {
      page.next = LogPosition{from};
    }
    return !page.next;
  };
  readLog(reading.db, first, last, read,
          request.after ? Direction::forwards : Direction::backwards);
  return page;
}

}  // namespace

void serveRegister(Operations& operations, const ItemView& view, const WaysOnward& ways_onward) {
  operations.read<protocol::ShowTransaction>(
      [&view, ways_onward](const auto& request, const Reading& reading) {
        return showTransaction(request, reading, view, ways_onward);
      });
  operations.read<protocol::FindTransactions>(findTransactions);
  operations.read<protocol::ListRegister>(listRegister);
}

}  // namespace daybook
