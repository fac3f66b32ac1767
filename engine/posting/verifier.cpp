#include "engine/posting/verifier.h"

#include "engine/books/archives.h"
#include "engine/keys/keys.h"
#include "engine/queues/monitor.h"
#include "engine/store/damage.h"

namespace daybook {
namespace {

// The log only grows, so it can be read in slices, each in a snapshot of its own.
constexpr std::int64_t rows_a_slice = 20'000;
constexpr std::size_t most_problems = 100;

class Recount {
 public:
  // The archives are read only if there is a folder.
  Recount(const Definitions& definitions, std::optional<std::filesystem::path> site_folder)
      : definitions_(definitions), folder_(std::move(site_folder)) {}

  // All that must be seen as of one commit. Gives the end of the log.
  std::int64_t readState(Database& db) {
    stored_ = readTotals(db, firstPossibleDate(), lastPossibleDate());
    keys_ = Keys(db).recount();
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

  // Reads from `first` on, and gives the next position to read.
  std::int64_t readSlice(Database& db, std::int64_t first, std::int64_t end) {
    const std::optional<Archive> archive = archiveHolding(db, first);
    if (archive && first == archive->first_position && !isToBeRead(*archive)) {
      verdict.transactions += archive->transactions;
      unread_.push_back(*archive);
      return archive->last_position + 1;
    }
    const std::int64_t last =
        std::min({end, first + rows_a_slice - 1, archive ? archive->last_position : end});
    Keys keys(db);
    readLog(db, first, last, [&](Database& holder, std::int64_t from, std::int64_t to) {
      readEntries(keys, holder, from, to);
      return true;
    });
    return last + 1;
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

  void readEntries(Keys& keys, Database& holder, std::int64_t first, std::int64_t last) {
    for (Rows stored =
             holder.query("SELECT * FROM daybook_log WHERE position BETWEEN ? AND ?", first, last);
         stored.next();) {
      try {
        count(keys, logRowFrom(stored));
      } catch (const SqlError&) {
        throw;
      } catch (const std::exception& error) {
        note(fmt::format("entry {} of the log is damaged: {}", stored.get<std::int64_t>(0),
                         error.what()));
      }
    }
  }

  bool isToBeRead(const Archive& archive) {
    if (!folder_) {
      return false;
    }
    std::error_code ignored;
    const bool exists = std::filesystem::exists(*folder_ / archive.path(), ignored);
    if (exists && sha256OfFile(*folder_ / archive.path()) == archive.sha256) {
      return true;
    }
    note(archive.path() + (exists ? " is not as it was written" : " is missing"));
    return false;
  }

  bool wasRead(const TotalsRow& row) const {
    return !row.first_position || std::ranges::none_of(unread_, [&](const Archive& archive) {
      return archive.first_position <= number(*row.last_position) &&
             number(*row.first_position) <= archive.last_position;
    });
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

  void count(Keys& keys, const LogRow& row) {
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
    const auto key = keys.find({entry.origin, entry.type, entry.key});
    if (!key || key->id != entry.id || key->position != row.position) {
      note(fmt::format("{}: the key {} does not lead to its entry", placeOf(totals),
                       cited(entry.key)));
    }
  }

  void compareRow(const TotalsRow& stored, const TotalsRow& found) {
    Tally in = stored.tallies[Column::accepted];
    in.add(stored.tallies[Column::adjusted].count, stored.tallies[Column::adjusted].amount);
    Tally out;
    const bool whole = wasRead(stored);
    for (const Column column :
         {Column::posted, Column::waiting, Column::stuck, Column::discarded}) {
      out.add(stored.tallies[column].count, stored.tallies[column].amount);
      if (whole && stored.tallies[column] != found.tallies[column]) {
        note(fmt::format("{}: the totals have {} {}, but the rows have {}", placeOf(stored),
                         describe(stored.tallies[column]), nameOf(column),
                         describe(found.tallies[column])));
      }
    }
    if (in != out) {
      note(fmt::format("{}: {} came in, but {} are accounted for", placeOf(stored), describe(in),
                       describe(out)));
    }
    if (whole && stored.register_hash.digest() != found.register_hash.digest()) {
      note(placeOf(stored) + ": the register is not as it was posted");
    }
  }

  const Definitions& definitions_;
  std::optional<std::filesystem::path> folder_;
  std::vector<Archive> unread_;
  std::vector<TotalsRow> stored_;
  std::map<std::tuple<Date, std::string, std::string>, TotalsRow, std::less<>> rows_;
  std::int64_t keys_ = 0;
};

}  // namespace

Verifier::Verifier(Store& store, Catalog& catalog, Operations& operations)
    : store_(store), catalog_(catalog) {
  operations.serve<protocol::Verify>([this](const auto& /*request*/, const auto& reply) {
    store_.background.post([this, reply] {
      reply.guard([&] { reply(verify(store_.folder / database_name, Archives::checked)); });
    });
  });
}

protocol::Verdict Verifier::verify(const std::filesystem::path& database, Archives archives) const {
  // Connections of its own, which have no page in their cache, read what is on the disk.
  Readers readers(database);
  if (const auto damage = findDamage(readers.snapshot().db(), store_.closing); !damage.empty()) {
    protocol::Verdict verdict{
        .problems = {fmt::format("daybook.db is damaged; {}", damage_advice)}};
    verdict.problems.insert(verdict.problems.end(), damage.begin(), damage.end());
    return verdict;
  }
  const std::shared_ptr<const Definitions> definitions = catalog_.published();
  Recount recount(*definitions,
                  archives == Archives::checked ? std::optional(store_.folder) : std::nullopt);
  const std::int64_t end = recount.readState(readers.snapshot().db());
  for (std::int64_t next = 1; next <= end;) {
    if (store_.closing) {
      fail(ErrorCode::unavailable, "the engine is stopping");
    }
    next = recount.readSlice(readers.snapshot().db(), next, end);
  }
  recount.compare();
  for (const Check& check : checks_) {
    check(readers.snapshot().db(), recount.verdict.problems);
  }
  recount.verdict.ok = recount.verdict.problems.empty();
  return recount.verdict;
}

}  // namespace daybook
