#include "engine/books/totals.h"

#include "engine/values/text.h"

namespace daybook {
namespace {

// Beyond this many, the rows in memory are dropped and read again as needed.
constexpr std::size_t rows_kept = 4096;

TotalsRow totalsRowFrom(const Rows& stored) {
  TotalsRow row;
  stored.into(row.date, row.origin, row.type);
  int column = 3;
  for (Tally& tally : row.tallies.columns) {
    tally = {stored.get<std::int64_t>(column), stored.get<std::int64_t>(column + 1)};
    column += 2;
  }
  row.late = stored.get<std::int64_t>(column++);
  row.credits = stored.get<std::int64_t>(column++);
  row.debits = stored.get<std::int64_t>(column++);
  row.first_position = stored.get<std::optional<LogPosition>>(column++);
  row.last_position = stored.get<std::optional<LogPosition>>(column++);
  row.register_hash = Sha256::resume(stored.get<std::string_view>(column));
  return row;
}

void writeTotalsRow(Database& db, const TotalsRow& row) {
  const auto& c = row.tallies.columns;
  const auto amount = [&](std::size_t column) {
    return static_cast<std::int64_t>(c[column].amount);
  };
  db.run(
      "REPLACE INTO daybook_totals "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      row.date, row.origin, row.type, c[0].count, amount(0), c[1].count, amount(1), c[2].count,
      amount(2), c[3].count, amount(3), c[4].count, amount(4), c[5].count, amount(5), row.late,
      row.credits, row.debits, row.first_position, row.last_position,
      Value::ofBlob(row.register_hash.save()));
}

// Counts the amount among the row's credits or debits. Their difference must fit too, because an
// adjustment takes out one and puts in the other.
void makeRoom(TotalsRow& row, Money amount) {
  const MoneySum spread = MoneySum{row.credits} - row.debits +
                          (amount.minor < 0 ? -MoneySum{amount.minor} : MoneySum{amount.minor});
  if (spread > std::numeric_limits<std::int64_t>::max()) {
    fail(ErrorCode::invalid, "amount: the total of {} for {} would overflow", row.type,
         row.date.text());
  }
  (amount.minor < 0 ? row.debits : row.credits) += amount.minor;
}

}  // namespace

Tallies& Tallies::operator+=(const Tallies& other) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    columns[column].add(other.columns[column].count, other.columns[column].amount);
  }
  return *this;
}

std::vector<TotalsRow> readTotals(Database& db, Date first, Date last, std::int64_t limit) {
  std::vector<TotalsRow> rows;
  for (Rows stored = db.query("SELECT * FROM daybook_totals WHERE date BETWEEN ? AND ? "
                              "ORDER BY date DESC, origin, type LIMIT ?",
                              first, last, limit);
       stored.next();) {
    rows.push_back(totalsRowFrom(stored));
  }
  return rows;
}

Date firstPossibleDate() {
  return Date::parse("0001-01-01");
}

Date lastPossibleDate() {
  return Date::parse("9999-12-31");
}

// No part can hold a tab or a line break: keys have no control characters, and the data is JSON.
void hashRegisterLine(Sha256& hash, const Booking& entry, Instant posted_at) {
  thread_local std::string line;
  line.clear();
  appendInteger(line, number(entry.id));
  line.append(1, '\t').append(entry.key).append(1, '\t').append(entry.own_date.text()) += '\t';
  appendInteger(line, entry.amount.minor);
  line += '\t';
  appendInteger(line, posted_at.time_since_epoch().count());
  line.append(1, '\t').append(entry.data) += '\n';
  hash.add(line);
}

Totals::Totals(Store& store, const Calendar& calendar) : calendar_(calendar) {
  store.writer.join(*this);
}

TotalsRow& Totals::rowOf(Commit& commit, const Booking& entry) {
  if (last_used_ == nullptr || last_used_->row.date != entry.date ||
      last_used_->row.type != entry.type || last_used_->row.origin != entry.origin) {
    auto found = rows_.find(std::tie(entry.date, entry.origin, entry.type));
    if (found == rows_.end()) {
      Rows stored =
          commit.db().query("SELECT * FROM daybook_totals WHERE (date, origin, type) = (?, ?, ?)",
                            entry.date, entry.origin, entry.type);
      TotalsRow row =
          stored.next() ? totalsRowFrom(stored)
                        : TotalsRow{entry.date, std::string(entry.origin), std::string(entry.type)};
      found = rows_.emplace(std::tuple(row.date, row.origin, row.type), Staged{row}).first;
    }
    last_used_ = &found->second;
  }
  if (!std::exchange(last_used_->changed, true)) {
    changed_.push_back(last_used_);
  }
  return last_used_->row;
}

void Totals::count(TotalsRow& row, Column column, std::int64_t sign, Money amount) {
  const MoneySum sum = MoneySum{sign} * amount.minor;
  row.tallies[column].add(sign, sum);
  (*lifetime_)[column].add(sign, sum);
  if (column == Column::posted && row.date == today_.first) {
    today_.second.add(sign, sum);
  }
}

void Totals::enter(Commit& commit, const Booking& entry, Column through) {
  TotalsRow& row = rowOf(commit, entry);
  makeRoom(row, entry.amount);
  count(row, through, 1, entry.amount);
  count(row, Column::waiting, 1, entry.amount);
}

void Totals::accept(Commit& commit, const Booking& entry) {
  enter(commit, entry, Column::accepted);
}

void Totals::adjustIn(Commit& commit, const Booking& entry) {
  enter(commit, entry, Column::adjusted);
}

void Totals::adjustOut(Commit& commit, const Booking& entry) {
  TotalsRow& row = rowOf(commit, entry);
  count(row, Column::adjusted, -1, entry.amount);
  count(row, Column::waiting, -1, entry.amount);
}

void Totals::move(Commit& commit, const Booking& entry, Column from, Column to) {
  TotalsRow& row = rowOf(commit, entry);
  count(row, from, -1, entry.amount);
  count(row, to, 1, entry.amount);
}

void Totals::finish(Commit& commit, const Booking& entry, Column to, LogPosition position) {
  move(commit, entry, Column::waiting, to);
  TotalsRow& row = last_used_->row;
  row.first_position = row.first_position.value_or(position);
  row.last_position = position;
  if (to == Column::posted) {
    row.late += entry.own_date < entry.date ? 1 : 0;
    hashRegisterLine(row.register_hash, entry, commit.now());
  }
}

void Totals::flush(Commit& commit) {
  for (Staged* staged : changed_) {
    writeTotalsRow(commit.db(), staged->row);
    staged->changed = false;
  }
  changed_.clear();
  if (rows_.size() > rows_kept) {
    rows_.clear();
    last_used_ = nullptr;
  }
  if (const Date date = calendar_.current(); date != today_.first) {
    today_ = {date, {}};
    for (const TotalsRow& row : readTotals(commit.db(), date, date)) {
      today_.second.add(row.tallies[Column::posted].count, row.tallies[Column::posted].amount);
    }
  }
}

void Totals::reload(Database& db) {
  rows_.clear();
  changed_.clear();
  last_used_ = nullptr;
  today_ = published_today_;
  if (!lifetime_) {
    Tallies sum;
    for (Rows stored = db.query("SELECT * FROM daybook_totals"); stored.next();) {
      sum += totalsRowFrom(stored).tallies;
    }
    // No other thread looks before the first commit.
    published_lifetime_ = sum;
  }
  lifetime_ = published_lifetime_;
}

void Totals::publish() {
  published_lifetime_ = *lifetime_;
  published_today_ = today_;
}

}  // namespace daybook
