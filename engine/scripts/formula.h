#pragma once

#include "engine/store/database.h"

namespace daybook {

// A SQL expression over named values, such as a type's amount or a filter's condition. Each thread
// works it out on an empty database of its own, so it needs no turn with the writer and can depend
// on nothing but its values. It must stay on the thread that made it.
class Formula {
 public:
  explicit Formula(std::string_view expression);

  // Without their colons, in the order in which evaluate() asks for them.
  const std::vector<std::string>& names() const { return names_; }

  // value_at(index) gives each name's value. The result lasts until the next call.
  template <class ValueAt>
  Value evaluate(const ValueAt& value_at) {
    statement_.reset();
    for (std::size_t index = 0; index < names_.size(); ++index) {
      statement_.bind(static_cast<int>(index) + 1, value_at(index));
    }
    return statement_.step() ? statement_.column(0) : Value();
  }

 private:
  Statement statement_;
  std::vector<std::string> names_;
};

}  // namespace daybook
