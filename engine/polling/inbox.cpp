#include "engine/polling/inbox.h"

#include "engine/books/journal.h"
#include "engine/polling/branch_totals.h"
#include "engine/polling/filtering.h"
#include "engine/values/limits.h"

namespace daybook::polling {
namespace {

using namespace std::chrono_literals;

constexpr auto inbox_time = 30ms;
constexpr std::int64_t entries_a_read = 1000;

bool changesMasters(const Entry& entry) {
  return entry.kind == EntryKind::changes || entry.kind == EntryKind::answer;
}

// A stuck one is set aside, as in any queue.
bool hasQueuedTransactions(Database& db, const LinkDefinition& link, LinkState& state) {
  if (number(state.first_queued) != 0) {
    state.first_queued =
        db.value<ItemId>(
              "SELECT id FROM daybook_items WHERE id >= ? AND id < ? AND sender = ? "
              "AND kind = 'transaction' AND state <> 'stuck' ORDER BY id",
              state.first_queued, state.last_queued, senderOf(link.name))
            .value_or(ItemId{});
  }
  return number(state.first_queued) != 0;
}

}  // namespace

Inbox::Inbox(Catalog& catalog, Books& books, Monitors& monitors, ReceivedTransactions& transactions,
             ReceivedChanges& changes, Outbox& outbox, Comparison& comparison, OnEvent on_event)
    : catalog_(catalog),
      books_(books),
      monitors_(monitors),
      transactions_(transactions),
      changes_(changes),
      outbox_(outbox),
      comparison_(comparison),
      on_event_(std::move(on_event)) {}

void Inbox::take(Commit& commit, const LinkDefinition& link, LinkState& state,
                 std::span<const Entry> entries) {
  const std::size_t done = state.counts.waiting == 0 ? work(commit, link, state, entries) : 0;
  std::string line;
  for (const Entry& entry : entries.subspan(done)) {
    line.clear();
    appendEntry(line, entry);
    commit.db().run("INSERT INTO daybook_inbox VALUES (NULL, ?, ?)", link.name, line);
    ++state.counts.waiting;
  }
}

bool Inbox::resume(Commit& commit, const LinkDefinition& link, LinkState& state) {
  std::vector<std::int64_t> ids;
  std::vector<Entry> entries;
  std::size_t bytes = 0;
  for (Rows row = commit.db().query(
           "SELECT id, entry FROM daybook_inbox WHERE link = ? ORDER BY id LIMIT ?", link.name,
           entries_a_read);
       bytes < limits::mebibyte && row.next();) {
    ids.push_back(row.get<std::int64_t>(0));
    bytes += entries.emplace_back(parseEntry(row.get<std::string_view>(1))).data.size();
    if (changesMasters(entries.front()) && hasQueuedTransactions(commit.db(), link, state)) {
      return false;
    }
  }
  const std::size_t done = work(commit, link, state, entries);
  if (done > 0) {
    commit.db().run("DELETE FROM daybook_inbox WHERE link = ? AND id <= ?", link.name,
                    ids[done - 1]);
    state.counts.waiting -= static_cast<std::int64_t>(done);
  }
  return done > 0;
}

std::size_t Inbox::work(Commit& commit, const LinkDefinition& link, LinkState& state,
                        std::span<const Entry> entries) {
  const auto deadline = std::chrono::steady_clock::now() + inbox_time;
  auto next = entries.begin();
  while (next != entries.end() && monitors_.named(polling_queue).switch_state == Switch::on &&
         (next == entries.begin() || std::chrono::steady_clock::now() < deadline)) {
    if (next->kind == EntryKind::transaction) {
      const auto end = std::find_if(next, entries.end(), [](const Entry& entry) {
        return entry.kind != EntryKind::transaction;
      });
      takeTransactions(commit, link, state, {std::exchange(next, end), end});
      continue;
    }
    if (changesMasters(*next) && hasQueuedTransactions(commit.db(), link, state)) {
      break;
    }
    if (isFirstTime(commit.db(), link.name, next->mark)) {
      ++state.counts.received;
      changesMasters(*next) ? takeChanges(commit, link, state, *next)
                            : takeMessage(commit, link, state, *next);
    }
    ++next;
  }
  return static_cast<std::size_t>(next - entries.begin());
}

void Inbox::takeTransactions(Commit& commit, const LinkDefinition& link, LinkState& state,
                             std::span<const Entry> entries) {
  // What a parent gives back of this site's own is not for the filter.
  const auto drops = [&](const Entry& entry) {
    return !link.receive.passesType(entry.type) &&
           !(link.is_parent && entry.origin == catalog_.current()->site.id);
  };
  for (auto next = entries.begin(); next != entries.end();) {
    const auto dropped = std::find_if(next, entries.end(), drops);
    transactions_.take(commit, link, state, {next, dropped});
    next = std::find_if_not(dropped, entries.end(), drops);
    state.counts.received += next - dropped;
    state.counts.dropped += next - dropped;
  }
}

void Inbox::takeChanges(Commit& commit, const LinkDefinition& link, LinkState& state,
                        const Entry& entry) {
  const bool is_answer = entry.kind == EntryKind::answer && link.is_parent;
  bool any_passed = false;
  bool all_applied = true;
  for (Change& change : parseChanges(entry.data)) {
    if (const auto passed =
            is_answer ? std::optional(change) : filtered(link.receive, std::move(change))) {
      any_passed = true;
      all_applied = changes_.take(commit, link, *passed) && all_applied;
    }
  }
  state.counts.dropped += any_passed ? 0 : 1;
  state.counts.applied += any_passed && all_applied ? 1 : 0;
}

void Inbox::takeMessage(Commit& commit, const LinkDefinition& link, LinkState& state,
                        const Entry& entry) {
  ++state.counts.applied;
  if (entry.kind == EntryKind::event) {
    on_event_(commit, entry.data);
  } else if (entry.kind == EntryKind::list_request) {
    comparison_.takeRequest(commit, link, entry.data);
  } else if (entry.kind == EntryKind::listing) {
    comparison_.takeListing(commit, link, entry.data);
  } else if (entry.kind == EntryKind::day_report) {
    const Date date = storeDayReport(commit.db(), link.name, entry.data);
    if (!branchDayOf(commit.db(), *catalog_.current(), link, date).agrees) {
      comparison_.askForDay(commit, link, state, date);
    }
  } else if (entry.kind == EntryKind::recover && !link.is_parent) {
    giveBack(commit, link, state, protocol::fromJson<Date>(entry.data));
  } else if (entry.kind == EntryKind::recovered) {
    state.lost_history = 0;
    state.lost_since.reset();
    journal(commit, "recovered", "link " + link.name);
  }
}

void Inbox::giveBack(Commit& commit, const LinkDefinition& link, LinkState& state, Date since) {
  books_.totals.flush(commit);
  const auto before = commit.db().value<std::int64_t>(
      "SELECT ifnull((SELECT max(position) FROM daybook_log WHERE position < first), 0) FROM "
      "(SELECT min(first_position) AS first FROM daybook_totals WHERE date >= ? AND origin = ?) "
      "WHERE first IS NOT NULL",
      since, link.name);
  if (before) {
    state.scanned = std::min(*before, state.stream.acknowledged.position);
    state.stream.restartFrom(pointAt(commit.db(), state.scanned).value(), randomId());
    state.returning_until = number(books_.log.nextPosition());
  }
  state.peer_recovered = state.peer_lost_history;
  outbox_.post(commit, link.name, EntryKind::recovered, "{}");
  journal(commit, "gave back lost transactions over", "link " + link.name,
          fmt::format("from {} on", since.text()));
}

}  // namespace daybook::polling
