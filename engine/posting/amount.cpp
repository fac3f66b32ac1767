#include "engine/posting/amount.h"

#include <sqlite3.h>

#include <cmath>

#include "engine/store/database.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

struct Formula {
  Statement statement;
  // For each parameter, its field.
  std::vector<std::size_t> fields;
};

class Calculator {
 public:
  Calculator() : db_(":memory:", Database::Access::memory) {
    sqlite3_limit(db_.handle(), SQLITE_LIMIT_LENGTH, 2 * limits::transaction_bytes);
    // Only recursion could make an expression run for ever.
    sqlite3_set_authorizer(
        db_.handle(),
        [](void* /*self*/, int action, auto... /*names*/) {
          return action == SQLITE_RECURSIVE ? SQLITE_DENY : SQLITE_OK;
        },
        nullptr);
  }

  Formula compile(const TypeDefinition& type) {
    const std::string text = fmt::format("SELECT ({}\n)", type.amount);
    std::string_view sql = text;
    Formula formula{Statement(db_.handle(), sql)};
    if (!sql.empty() || sqlite3_column_count(formula.statement.handle()) != 1) {
      fail(ErrorCode::invalid, "must be one expression");
    }
    for (int at = 1; at <= sqlite3_bind_parameter_count(formula.statement.handle()); ++at) {
      const char* given = sqlite3_bind_parameter_name(formula.statement.handle(), at);
      const std::string_view name = given == nullptr ? "?" : given;
      const FieldDefinition* field = findNamed(type.fields, name.substr(1));
      if (field == nullptr || !name.starts_with(':')) {
        fail(ErrorCode::invalid, "{} is not a field; write a colon and one of {}", name,
             namesOf(type.fields));
      }
      formula.fields.push_back(static_cast<std::size_t>(field - type.fields.data()));
    }
    return formula;
  }

  Formula& formulaOf(const std::shared_ptr<const Definitions>& definitions,
                     const TypeDefinition& type) {
    if (definitions != definitions_) {
      formulas_.clear();
      definitions_ = definitions;
    }
    const auto found = formulas_.find(&type);
    return found != formulas_.end() ? found->second
                                    : formulas_.emplace(&type, compile(type)).first->second;
  }

 private:
  Database db_;
  // Keeps the addresses of its types from being used again.
  std::shared_ptr<const Definitions> definitions_;
  std::map<const TypeDefinition*, Formula> formulas_;
};

Calculator& calculator() {
  thread_local Calculator own;
  return own;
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
    Formula& formula = calculator().formulaOf(definitions, type);
    formula.statement.reset();
    int parameter = 0;
    for (const std::size_t field : formula.fields) {
      formula.statement.bind(++parameter, line[field]);
    }
    return formula.statement.step() ? moneyOf(formula.statement.column(0)) : Money();
  } catch (const Error& error) {
    fail(ErrorCode::invalid, "amount: {}", error.what());
  }
}

void checkAmounts(const Section& root, const Definitions& definitions) {
  for (const TypeDefinition& type : definitions.types) {
    try {
      if (!type.amount.empty()) {
        calculator().compile(type);
      }
    } catch (const Error& error) {
      root.table("type").table(type.name).problem("amount", error.what());
    }
  }
}

}  // namespace daybook
