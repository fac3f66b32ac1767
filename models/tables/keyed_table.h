#pragma once

#include <QHash>
#include <QSet>

#include <optional>

#include "models/tables/row_table.h"

namespace daybook::console {

// A live table. It is given whole lists and changes row by row, so that selection and scroll
// position follow the rows' keys. While it is held, a row that has gone keeps its place, greyed.
template <class Row>
class KeyedTable : public RowTable<Row> {
 public:
  using KeyOf = std::function<QString(const Row&)>;

  KeyedTable(KeyOf key_of, std::vector<Column<Row>> columns, QObject* parent)
      : RowTable<Row>(std::move(columns), parent), key_of_(std::move(key_of)) {}

  // No two of the rows may have the same key.
  void update(std::vector<Row> fresh) {
    if (held_) {
      updateInPlace(fresh);
      postponed_ = std::move(fresh);
    } else {
      rearrange(fresh);
    }
    this->setState(TableModel::State::ready);
  }

  // Empties it until the next update, held or not.
  void reload() {
    postponed_.reset();
    rearrange({});
    this->setState(TableModel::State::loading);
  }

  void setHeld(bool held) override {
    held_ = held;
    if (!held && postponed_) {
      rearrange(*std::exchange(postponed_, std::nullopt));
    }
  }

  // -1 if there is none.
  int find(const QString& key, int from = 0) const {
    for (int row = from; row < this->rowCount(); ++row) {
      if (keyAt(row) == key) {
        return row;
      }
    }
    return -1;
  }

  bool gone(int row) const { return !gone_.isEmpty() && gone_.contains(keyAt(row)); }

  Cell cell(int row, int column) const override {
    Cell shown = RowTable<Row>::cell(row, column);
    return gone(row) ? Cell{.text = shown.text, .tone = Tone::muted, .exact = shown.exact} : shown;
  }

 private:
  QString keyAt(int row) const { return key_of_(this->at(row)); }

  QHash<QString, const Row*> byKey(const std::vector<Row>& rows) const {
    QHash<QString, const Row*> keyed;
    for (const Row& row : rows) {
      keyed.insert(key_of_(row), &row);
    }
    return keyed;
  }

  void setGone(const QSet<QString>& keys) {
    if (std::exchange(gone_, keys) != keys) {
      this->announceRows(0, this->rowCount() - 1);
    }
  }

  void updateInPlace(const std::vector<Row>& fresh) {
    QHash<QString, const Row*> unseen = byKey(fresh);
    QSet<QString> missing;
    for (int row = 0; row < this->rowCount(); ++row) {
      if (const Row* match = unseen.take(keyAt(row))) {
        this->change(row, *match);
      } else {
        missing.insert(keyAt(row));
      }
    }
    setGone(missing);
    // Rows at the end move nothing. With the gone ones kept, though, the table would grow for ever.
    if (missing.isEmpty()) {
      std::vector<Row> added;
      std::ranges::copy_if(fresh, std::back_inserter(added),
                           [&](const Row& row) { return unseen.contains(key_of_(row)); });
      this->insert(this->rowCount(), added);
    }
  }

  void rearrange(const std::vector<Row>& fresh) {
    const QSet<QString> kept = removeAllBut(byKey(fresh));
    setGone({});
    const auto is_kept = [&](const Row& row) { return kept.contains(key_of_(row)); };
    for (auto next = fresh.begin(); next != fresh.end();) {
      const auto row = static_cast<int>(next - fresh.begin());
      if (is_kept(*next)) {
        if (const int from = find(key_of_(*next), row); from != row) {
          this->moveUp(from, row);
        }
        this->change(row, *next++);
      } else {
        const auto end = std::find_if(next, fresh.end(), is_kept);
        this->insert(row, {next, end});
        next = end;
      }
    }
  }

  QSet<QString> removeAllBut(const QHash<QString, const Row*>& wanted) {
    QSet<QString> kept;
    int run = 0;
    for (int row = this->rowCount() - 1; row >= 0; --row) {
      if (const QString key = keyAt(row); wanted.contains(key)) {
        kept.insert(key);
        this->remove(row + 1, std::exchange(run, 0));
      } else {
        ++run;
      }
    }
    this->remove(0, run);
    return kept;
  }

  KeyOf key_of_;
  bool held_ = false;
  std::optional<std::vector<Row>> postponed_;
  QSet<QString> gone_;
};

}  // namespace daybook::console
