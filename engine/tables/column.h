#pragma once

#include <functional>
#include <optional>

#include "engine/tables/convention_set.h"
#include "engine/values/conventions.h"
#include "engine/values/states.h"

namespace daybook::tables {

class NumberCell;

struct WantedColumn {
  std::string name;
  FieldKind kind = FieldKind::text;
  // The column may be missing, and its cells empty.
  bool optional = false;
  // Even if it is optional.
  bool must_exist = false;
};

struct TableOptions {
  std::optional<std::string> encoding;
  // Each of these holds for every column. Without it, the file must show which it uses.
  std::optional<DecimalMark> decimal_mark;
  std::optional<DateOrder> date_order;
  std::string currency;
  int money_decimals = 2;
};

// Turns the cells of one column into canonical text, all under one convention.
class Column {
 public:
  // Asked when a cell has several readings: it learns what the rest of the file shows.
  using LookAhead = std::function<void(Column&)>;

  Column(WantedColumn wanted, std::optional<std::size_t> position, const TableOptions& options);

  // Throws for a bad cell. The text is valid until the next call, and as long as `cell`. Gives
  // nothing for a cell that is left open, once that has been thrown for the column.
  std::optional<std::string_view> read(std::string_view cell, std::int64_t row,
                                       const LookAhead& look_ahead);
  // Only notes which conventions the cell rules out.
  void observe(std::string_view cell, std::int64_t row);
  // Keeps those of its conventions that are in `set`, if there are any.
  void prefer(ConventionSet set);

  const WantedColumn& wanted() const { return wanted_; }
  std::optional<std::size_t> position() const { return position_; }
  bool holdsNumbers() const;
  bool holdsDates() const;
  ConventionSet conventions() const { return conventions_; }
  bool leftOpen() const { return left_open_; }

 private:
  template <class Cell>
  bool settle(const Cell& parsed, std::string_view cell, std::int64_t row,
              const LookAhead& look_ahead);
  bool narrow(ConventionSet fits, std::string_view cell, std::int64_t row);
  [[noreturn]] void failAsContrary(std::string_view cell) const;
  [[noreturn]] void failAsOpen(std::string_view cell) const;
  std::string_view readText(std::string_view cell);
  bool readNumber(std::string_view cell, std::int64_t row, const LookAhead& look_ahead);
  void checkUnit(std::string_view unit, std::string_view cell);
  void checkPrecision(const NumberCell& number, std::string_view cell);
  bool readDate(std::string_view cell, std::int64_t row, const LookAhead& look_ahead);

  WantedColumn wanted_;
  std::optional<std::size_t> position_;
  std::string currency_;
  int money_decimals_;
  ConventionSet conventions_ = 0;
  // What last narrowed the conventions, for messages.
  std::string evidence_;
  bool left_open_ = false;
  std::string known_unit_;
  // The lines of an invoice repeat its date and customer, which are then read once.
  std::string last_cell_;
  std::string canonical_;
};

// "yes", "N", "TRUE", "0" and the like.
std::optional<bool> readYesOrNo(std::string_view cell);

}  // namespace daybook::tables
