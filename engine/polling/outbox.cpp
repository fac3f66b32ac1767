#include "engine/polling/outbox.h"

#include "engine/polling/filtering.h"
#include "engine/values/limits.h"

namespace daybook::polling {
namespace {

// One packet is one commit at the other end, which a sale there may have to wait for.
constexpr std::size_t packet_bytes = limits::mebibyte;
constexpr std::size_t packet_entries = 4000;
constexpr std::int64_t rows_a_scan = 20'000;

bool isAddressed(const LogRow& row) {
  return row.kind == LogEntryKind::to_site || row.kind == LogEntryKind::remote_event;
}

Entry transactionOf(const LogRow& row, std::string_view own_site) {
  const Booking& it = row.entry;
  return {EntryKind::transaction,
          0,
          std::string(it.origin),
          std::string(it.type),
          std::string(it.key),
          it.origin == own_site ? it.date : it.own_date,
          it.amount,
          std::string(it.data)};
}

}  // namespace

bool concerns(const Definitions& definitions, const LinkDefinition& link, const LogRow& row) {
  if (isAddressed(row)) {
    return row.entry.key == link.name;
  }
  if (row.kind != LogEntryKind::posted && row.kind != LogEntryKind::maintained) {
    return false;
  }
  // A change has the neighbour that it came from as its origin, and a transaction as its sender.
  const LinkDefinition* source =
      row.kind == LogEntryKind::maintained
          ? findNamed(definitions.part<PollingDefinition>().links, row.entry.origin)
          : linkOfSender(definitions, row.entry.sender);
  return source == nullptr ? row.entry.origin == definitions.site.id
                           : source->forward && source != &link && row.entry.origin != link.name;
}

void Outbox::post(Commit& commit, std::string_view link, EntryKind kind, std::string_view json) {
  const Date date = books_.calendar.current();
  books_.log.append(commit, LogEntryKind::to_site,
                    {.type = nameOf(kind),
                     .key = link,
                     .origin = catalog_.current()->site.id,
                     .date = date,
                     .own_date = date,
                     .sender = commit.actor(),
                     .accepted_at = commit.now(),
                     .data = json},
                    "[]");
}

std::optional<Entry> Outbox::entryOf(Database& db, const LinkDefinition& link, const LogRow& row) {
  const Booking& it = row.entry;
  if (row.kind == LogEntryKind::posted) {
    return link.send.passesType(it.type)
               ? std::optional(transactionOf(row, catalog_.current()->site.id))
               : std::nullopt;
  }
  Entry entry{.kind = EntryKind::changes, .origin = std::string(it.origin), .date = it.date};
  if (isAddressed(row)) {
    entry.kind = row.kind == LogEntryKind::remote_event ? EntryKind::event
                                                        : named<EntryKind>(it.type).value();
    entry.type = it.type;
    entry.data = it.data;
  } else {
    const SharedMaster* master = masters_.find(db, it.type);
    if (master == nullptr || !link.send.passesMaster(it.type)) {
      return std::nullopt;
    }
    Change change = parseChanges(it.data).at(0);
    change = {master->name, change.before ? master->shared(*change.before) : change.before,
              change.after ? master->shared(*change.after) : change.after};
    const auto passed = change.before != change.after ? filtered(link.send, change) : std::nullopt;
    if (!passed) {
      return std::nullopt;
    }
    entry.data = jsonOf(std::vector{*passed});
  }
  entry.mark = pointAt(db, number(row.position))->mark;
  return entry;
}

std::vector<Entry> Outbox::scan(Database& db, const LinkDefinition& link, LinkState& state) {
  const Definitions& definitions = *catalog_.current();
  std::vector<Entry> entries;
  std::size_t bytes = 0;
  for (Rows stored = db.query("SELECT * FROM daybook_log WHERE position > ? LIMIT ?",
                              std::max(state.scanned, state.start), rows_a_scan);
       bytes < packet_bytes && entries.size() < packet_entries && stored.next();) {
    const LogRow row = logRowFrom(stored);
    state.scanned = number(row.position);
    std::optional<Entry> entry;
    if (concerns(definitions, link, row)) {
      entry = entryOf(db, link, row);
      if (state.scanned > state.counted) {
        ++state.counts.logged;
        ++(entry ? state.counts.sent : state.counts.filtered);
      }
    } else if (state.scanned <= state.returning_until && row.kind == LogEntryKind::posted &&
               row.entry.origin == link.name) {
      entry = transactionOf(row, definitions.site.id);
    }
    if (entry) {
      bytes += entry->data.size();
      entries.push_back(std::move(*entry));
    }
  }
  state.counted = std::max(state.counted, state.scanned);
  return entries;
}

std::optional<Instant> oldestUnacknowledged(Database& db, const Definitions& definitions,
                                            const LinkDefinition& link, const LinkState& state) {
  const Stream& stream = state.stream;
  const std::int64_t after =
      stream.acknowledged == stream.sent ? state.scanned : stream.acknowledged.position;
  for (Rows stored = db.query("SELECT * FROM daybook_log WHERE position > ? LIMIT 500",
                              std::max(after, state.start));
       stored.next();) {
    const LogRow row = logRowFrom(stored);
    const bool passes = row.kind == LogEntryKind::posted ? link.send.passesType(row.entry.type)
                                                         : link.send.passesMaster(row.entry.type);
    if ((passes || isAddressed(row)) && concerns(definitions, link, row)) {
      return row.logged_at;
    }
  }
  return std::nullopt;
}

}  // namespace daybook::polling
