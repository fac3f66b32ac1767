#pragma once

#include <string>

#include "engine/tables/convention_set.h"

namespace daybook::tables {

// A number as people write it, taken apart but not yet read: `1,234` depends on its column.
class NumberCell {
 public:
  explicit NumberCell(std::string_view cell);

  // The decimal marks under which it is a number. None if it is not one.
  ConventionSet fits() const { return fits_; }
  bool differsWithin(ConventionSet marks) const { return marked_ && !isSettled(marks); }
  // Replaces `plain` with the shortest plain spelling under the first of `marks`.
  void write(ConventionSet marks, std::string& plain) const;

  // What stands before or after the digits, such as a currency sign.
  std::string_view unit() const { return unit_; }
  // "E+12", which `write` leaves out.
  std::string_view exponent() const { return exponent_; }

 private:
  bool readSurroundings(std::string_view before, std::string_view after);

  std::string_view digits_;
  std::string_view unit_;
  std::string_view exponent_;
  ConventionSet fits_ = 0;
  bool negative_ = false;
  // It has a point or a comma.
  bool marked_ = false;
};

// Whether `unit` is the ISO code of the currency, or a sign that is used for it anywhere.
bool isSignOf(std::string_view unit, std::string_view currency);

// "6.93E+12": what a spreadsheet makes of a long code, whose last digits are then lost.
bool isRoundedCode(std::string_view cell);

}  // namespace daybook::tables
