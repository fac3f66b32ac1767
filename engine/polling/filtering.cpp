#include "engine/polling/filtering.h"

#include "engine/scripts/formula.h"

namespace daybook::polling {

bool meets(const Filter& filter, std::string_view master, const Image& record) {
  const auto condition = filter.where.find(master);
  if (condition == filter.where.end()) {
    return true;
  }
  thread_local std::map<std::string, Formula> formulas;
  Formula& formula = formulas.try_emplace(condition->second, condition->second).first->second;
  try {
    const Value result = formula.evaluate([&](std::size_t index) {
      const auto field = record.find(formula.names()[index]);
      return field != record.end() ? valueOf(field->second) : Value();
    });
    return result.integer() != 0 || result.real() != 0;
  } catch (const SqlError&) {
    // As with NULL, a condition that cannot be worked out is not met. It must not stop the link.
    return false;
  }
}

std::optional<Change> filtered(const Filter& filter, Change change) {
  if (!filter.passesMaster(change.master)) {
    return std::nullopt;
  }
  if (change.before && !meets(filter, change.master, *change.before)) {
    change.before.reset();
  }
  const bool met = change.before || (change.after && meets(filter, change.master, *change.after));
  return met && std::ranges::count(filter.operations, change.kind()) > 0
             ? std::optional(std::move(change))
             : std::nullopt;
}

}  // namespace daybook::polling
