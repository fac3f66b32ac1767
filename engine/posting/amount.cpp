#include "engine/posting/amount.h"

#include <cmath>

#include "engine/scripts/formula.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

struct TypeFormula {
  explicit TypeFormula(const TypeDefinition& type) : formula(type.amount) {
    for (const std::string& name : formula.names()) {
      const FieldDefinition* field = findNamed(type.fields, name);
      if (field == nullptr) {
        fail(ErrorCode::invalid, ":{} is not a field; {}", name, choicesOf(type.fields));
      }
      fields.push_back(static_cast<std::size_t>(field - type.fields.data()));
    }
  }

  Formula formula;
  // For each of its names.
  std::vector<std::size_t> fields;
};

TypeFormula& formulaOf(const std::shared_ptr<const Definitions>& definitions,
                       const TypeDefinition& type) {
  // The first keeps the addresses of its types from being used again.
  thread_local std::shared_ptr<const Definitions> seen;
  thread_local std::map<const TypeDefinition*, TypeFormula> formulas;
  if (seen != definitions) {
    formulas.clear();
    seen = definitions;
  }
  return formulas.try_emplace(&type, type).first->second;
}

// SQLite turns an overflow into a float. Below 2^53 a whole float is exact, as from round().
Money moneyOf(Value value) {
  if (value.hasBytes()) {
    fail(ErrorCode::invalid, "is text, not a number");
  }
  const double real = value.real();
  if (std::abs(real) >= 0x1p53) {
    fail(ErrorCode::invalid, "overflows");
  }
  if (std::trunc(real) != real) {
    fail(ErrorCode::invalid, "{} is not a whole number of minor units; say how to round() it",
         real);
  }
  return {value.integer() + static_cast<std::int64_t>(real)};
}

}  // namespace

Money amountOfLine(const std::shared_ptr<const Definitions>& definitions,
                   const TypeDefinition& type, std::span<const Value> line) {
  if (type.amount.empty()) {
    return {};
  }
  try {
    TypeFormula& own = formulaOf(definitions, type);
    return moneyOf(
        own.formula.evaluate([&](std::size_t index) { return line[own.fields[index]]; }));
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "amount: {}", error.what());
  }
}

void checkAmounts(const Section& root, const Definitions& definitions) {
  for (const TypeDefinition& type : definitions.types) {
    try {
      if (!type.amount.empty()) {
        const TypeFormula compiles(type);
      }
    } catch (const Error& error) {
      root.table("type").table(type.name).problem("amount", error.what());
    }
  }
}

}  // namespace daybook
