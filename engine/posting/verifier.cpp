#include "engine/posting/verifier.h"

#include "engine/posting/keys.h"
#include "engine/protocol/site.h"
#include "engine/queues/monitor.h"

namespace daybook {
namespace {

// The log only grows, so it can be read in slices, each in a snapshot of its own.
constexpr std::int64_t rows_a_slice = 20'000;
constexpr std::size_t most_problems = 100;

class Recount {
 public:
  explicit Recount(const Definitions& definitions) : definitions_(definitions) {}

  // All that must be seen as of one commit. Gives the end of the log.
  std::int64_t readState(Database& db) {
    stored_ = readTotals(db, firstPossibleDate(), lastPossibleDate());
    keys_ = *db.value<std::int64_t>("SELECT count(*) FROM daybook_keys");
    std::map<std::string, std::array<std::int64_t, item_states>, std::less<>> queues;
    for (Rows row =
             db.query("SELECT queue, state, kind, date, origin, type, amount FROM daybook_items");
         row.next();) {
      const auto [queue, state, kind, date, origin, type, amount] =
          row.as<std::string, ItemState, std::string_view, Date, std::string_view, std::string_view,
                 Money>();
      ++queues[queue][static_cast<std::size_t>(state)];
      if (kind == "transaction") {
        ++verdict.transactions;
        rowOf({.type = type, .origin = origin, .date = date})
            .tallies[state == ItemState::stuck ? Column::stuck : Column::waiting]
            .add(1, amount.minor);
      }
    }
    for (const QueueDefinition& queue : definitions_.queues) {
      if (readMonitor(db, queue).value_or(Monitor()).items != queues[queue.name]) {
        note(fmt::format("the queue {} does not hold the items that its monitor counts",
                         queue.name));
      }
    }
    return db.value<std::int64_t>("SELECT max(position) FROM daybook_log").value_or(0);
  }

  void readLog(Database& db, std::int64_t first, std::int64_t last) {
    for (Rows stored =
             db.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?", first, last);
         stored.next();) {
      try {
        count(db, logRowFrom(stored));
      } catch (const SqlError&) {
        throw;
      } catch (const std::exception& error) {
        note(fmt::format("entry {} of the log is damaged: {}", stored.get<std::int64_t>(0),
                         error.what()));
      }
    }
  }

  void compare() {
    for (const TotalsRow& stored : stored_) {
      TotalsRow& found = rowOf({.type = stored.type, .origin = stored.origin, .date = stored.date});
      compareRow(stored, found);
      rows_.erase(std::tuple(stored.date, stored.origin, stored.type));
    }
    for (const auto& [key, row] : rows_) {
      note(placeOf(row) + ": there are transactions, but no control totals");
    }
    if (keys_ != verdict.transactions) {
      note(fmt::format("{} were accepted, but {} are there", counted(keys_, "key"),
                       counted(verdict.transactions, "transaction")));
    }
  }

  protocol::Verdict verdict;

 private:
  static std::string placeOf(const TotalsRow& row) {
    return fmt::format("{}, {} from {}", row.date.text(), row.type, row.origin);
  }

  void note(std::string problem) {
    if (verdict.problems.size() < most_problems) {
      verdict.problems.push_back(std::move(problem));
    }
  }

  std::string describe(const Tally& tally) const {
    return fmt::format("{} for {}", grouped(tally.count),
                       amountOf(tally.amount, definitions_).text);
  }

  TotalsRow& rowOf(const Booking& entry) {
    if (const auto found = rows_.find(std::tie(entry.date, entry.origin, entry.type));
        found != rows_.end()) {
      return found->second;
    }
    const TotalsRow row{entry.date, std::string(entry.origin), std::string(entry.type)};
    return rows_.emplace(std::tuple(row.date, row.origin, row.type), row).first->second;
  }

  void count(Database& db, const LogRow& row) {
    const Booking& entry = row.entry;
    if (row.kind != LogEntryKind::posted && row.kind != LogEntryKind::discarded) {
      return;
    }
    ++verdict.transactions;
    TotalsRow& totals = rowOf(entry);
    totals.tallies[row.kind == LogEntryKind::posted ? Column::posted : Column::discarded].add(
        1, entry.amount.minor);
    if (row.kind == LogEntryKind::posted) {
      hashRegisterLine(totals.register_hash, entry, row.logged_at);
    }
    const auto key = findKey(db, entry.origin, entry.type, entry.key);
    if (!key || key->id != entry.id || key->position != row.position) {
      note(fmt::format("{}: the key {} does not lead to its entry", placeOf(totals),
                       cited(entry.key)));
    }
  }

  void compareRow(const TotalsRow& stored, const TotalsRow& found) {
    Tally in = stored.tallies[Column::accepted];
    in.add(stored.tallies[Column::adjusted].count, stored.tallies[Column::adjusted].amount);
    Tally out;
    for (const Column column :
         {Column::posted, Column::waiting, Column::stuck, Column::discarded}) {
      out.add(stored.tallies[column].count, stored.tallies[column].amount);
      if (stored.tallies[column] != found.tallies[column]) {
        note(fmt::format("{}: the totals have {} {}, but the rows have {}", placeOf(stored),
                         describe(stored.tallies[column]), nameOf(column),
                         describe(found.tallies[column])));
      }
    }
    if (in != out) {
      note(fmt::format("{}: {} came in, but {} are accounted for", placeOf(stored), describe(in),
                       describe(out)));
    }
    if (stored.register_hash.digest() != found.register_hash.digest()) {
      note(placeOf(stored) + ": the register is not as it was posted");
    }
  }

  const Definitions& definitions_;
  std::vector<TotalsRow> stored_;
  std::map<std::tuple<Date, std::string, std::string>, TotalsRow, std::less<>> rows_;
  std::int64_t keys_ = 0;
};

protocol::Verdict verify(Store& store, const Definitions& definitions,
                         const std::vector<Verifier::Check>& checks) {
  Recount recount(definitions);
  const std::int64_t end = recount.readState(store.readers.snapshot().db());
  for (std::int64_t first = 1; first <= end; first += rows_a_slice) {
    if (store.closing) {
      fail(ErrorCode::unavailable, "the engine is stopping");
    }
    recount.readLog(store.readers.snapshot().db(), first, std::min(end, first + rows_a_slice - 1));
  }
  recount.compare();
  for (const Verifier::Check& check : checks) {
    check(store.readers.snapshot().db(), recount.verdict.problems);
  }
  recount.verdict.ok = recount.verdict.problems.empty();
  return recount.verdict;
}

}  // namespace

Verifier::Verifier(Store& store, Catalog& catalog, Operations& operations)
    : store_(store), catalog_(catalog) {
  operations.serve<protocol::Verify>([this](const auto& /*request*/, const auto& reply) {
    store_.background.post([this, reply] {
      reply.guard([&] { reply(verify(store_, *catalog_.published(), checks_)); });
    });
  });
}

}  // namespace daybook
