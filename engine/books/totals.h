#pragma once

#include <array>
#include <map>

#include "engine/books/calendar.h"
#include "engine/books/log.h"
#include "engine/books/sha256.h"

namespace daybook {

struct Tally {
  std::int64_t count = 0;
  MoneySum amount = 0;

  void add(std::int64_t more, MoneySum sum) {
    count += more;
    amount += sum;
  }
  bool operator==(const Tally&) const = default;
};

// accepted + adjusted = posted + waiting + stuck + discarded
BOOST_DEFINE_ENUM_CLASS(Column, accepted, adjusted, posted, waiting, stuck, discarded)

struct Tallies {
  std::array<Tally, 6> columns;

  Tally& operator[](Column column) { return columns[static_cast<std::size_t>(column)]; }
  const Tally& operator[](Column column) const { return columns[static_cast<std::size_t>(column)]; }
  Tallies& operator+=(const Tallies& other);
};

// The control totals of one day, origin and type.
struct TotalsRow {
  Date date;
  std::string origin;
  std::string type;
  Tallies tallies;
  std::int64_t late = 0;
  // The sums of the positive and the negative amounts. While both fit 64 bits, so does any total.
  std::int64_t credits = 0;
  std::int64_t debits = 0;
  // Where its entries lie in the log, among others.
  std::optional<LogPosition> first_position;
  std::optional<LogPosition> last_position;
  // Of its register lines, in the order of the log.
  Sha256 register_hash;
};

// The rows of the days from `first` to `last`, newest day first.
std::vector<TotalsRow> readTotals(Database& db, Date first, Date last,
                                  std::int64_t limit = std::numeric_limits<std::int64_t>::max());
Date firstPossibleDate();
Date lastPossibleDate();

// Adds a posted transaction's line of the register to the hash.
void hashRegisterLine(Sha256& hash, const Booking& entry, Instant posted_at);

// Keeps the control totals, and writes each changed row once a commit. For the writer.
class Totals final : public Participant {
 public:
  Totals(Store& store, const Calendar& calendar);

  // Each counts the transaction as waiting. Throws if a total could then overflow.
  void accept(Commit& commit, const Booking& entry);
  // For an edit or a hold-over: takes a waiting transaction out as it was, or puts it in as it is.
  void adjustOut(Commit& commit, const Booking& entry);
  void adjustIn(Commit& commit, const Booking& entry);

  void move(Commit& commit, const Booking& entry, Column from, Column to);
  // Moves it from waiting to posted or discarded.
  void finish(Commit& commit, const Booking& entry, Column to, LogPosition position);

  // Writes what is staged, for a command that goes on to read the table.
  void flush(Commit& commit) override;
  void reload(Database& db) override;
  void publish() override;

  // Under the writer's viewLock.
  const Tallies& publishedLifetime() const { return published_lifetime_; }
  const Tally& publishedToday() const { return published_today_.second; }

 private:
  struct Staged {
    TotalsRow row;
    bool changed = false;
  };

  TotalsRow& rowOf(Commit& commit, const Booking& entry);
  void enter(Commit& commit, const Booking& entry, Column through);
  void count(TotalsRow& row, Column column, std::int64_t sign, Money amount);

  const Calendar& calendar_;
  std::map<std::tuple<Date, std::string, std::string>, Staged, std::less<>> rows_;
  Staged* last_used_ = nullptr;
  std::vector<Staged*> changed_;
  std::optional<Tallies> lifetime_;
  // What the current day has posted.
  std::pair<std::optional<Date>, Tally> today_;

  Tallies published_lifetime_;
  std::pair<std::optional<Date>, Tally> published_today_;
};

}  // namespace daybook
