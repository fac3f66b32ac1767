#pragma once

#include <array>
#include <optional>

#include "engine/tables/convention_set.h"
#include "engine/values/conventions.h"
#include "engine/values/time.h"

namespace daybook::tables {

// A date as people write it, with or without a time, in each order that it can be read in.
class DateCell {
 public:
  explicit DateCell(std::string_view cell);

  // The orders under which it is a date. None if it is not one.
  ConventionSet fits() const { return fits_; }
  bool differsWithin(ConventionSet orders) const;
  // As the first of `orders` reads it.
  DateTime value(ConventionSet orders) const;
  bool hasTime() const { return has_time_; }

 private:
  void allow(ConventionSet orders, std::optional<Date> date);

  std::array<Date, 3> dates_;
  DateTime time_;
  ConventionSet fits_ = 0;
  bool has_time_ = false;
};

}  // namespace daybook::tables
