#pragma once

#include <span>

#include "engine/definitions/definitions.h"
#include "engine/values/money.h"
#include "engine/values/number.h"
#include "engine/values/value.h"

namespace daybook {

// A valid transaction, ready to be accepted. Its batch owns its text.
struct Transaction {
  const TypeDefinition* type = nullptr;
  std::string_view key;
  std::optional<Date> date;
  std::string_view order_key;
  // As it is stored: every field in the type's order, and money with all its decimals.
  std::string_view data;
  Money amount;
  // Of its values alone, however they were spelt or ordered.
  std::int64_t digest = 0;
  std::size_t first_value = 0;
  std::size_t lines = 0;
};

// Transactions that are accepted together, all or none. It is built away from the writer, so that
// a commit has only to store it.
struct Batch {
  // A value for each field.
  std::span<const Value> line(const Transaction& transaction, std::size_t index) const {
    const std::size_t width = transaction.type->fields.size();
    return std::span(values).subspan(transaction.first_value + index * width, width);
  }
  // Roughly, in memory.
  std::size_t bytes() const {
    return text.size() + values.size() * sizeof(Value) + transactions.size() * sizeof(Transaction);
  }

  std::shared_ptr<const Definitions> definitions;
  std::vector<Transaction> transactions;
  std::vector<Value> values;
  Arena text;
};

// What a transaction has besides its type and its lines.
struct Heading {
  std::string_view key;
  std::optional<Date> date;
  std::optional<std::string_view> order_key;
  // Whether its data is an array, even of one line.
  bool is_group = false;
};

// The one place where transactions are validated, whatever they were read from: begin; for each
// line, set its fields and endLine; end. Errors name the field. After one, begin again.
class BatchBuilder {
 public:
  explicit BatchBuilder(std::shared_ptr<const Definitions> definitions);

  const Definitions& definitions() const { return *batch_.definitions; }
  // Throws for an unknown one.
  const TypeDefinition& typeNamed(std::string_view name) const;

  // What was accepted already is read only for its values. Its amount and its place in the order
  // are settled, and it may lack a field that has since been added.
  enum class Purpose { accepting, posting };
  void begin(const TypeDefinition& type, Purpose purpose = Purpose::accepting);
  // Takes UTF-8 in plain form: numbers with a point, ISO dates, true or false. Empty text is NULL,
  // and so is a field that is not set.
  void set(std::size_t field, std::string_view text, Exponent exponent = Exponent::refused);
  void endLine();
  void end(const Heading& heading);

  // Takes out the transaction that was just ended. It may be put back before the next begins.
  Transaction takeLast();
  void putBack(Transaction transaction, std::string_view key);

  const Batch& batch() const { return batch_; }
  // Both leave it empty; clearing keeps its memory.
  Batch take();
  void clear();

 private:
  // What is worked out once for a type.
  struct Shape {
    const TypeDefinition* type;
    bool keyed;
    // For each field, `"name":` and the seed of its hash.
    std::vector<std::pair<std::string, std::uint64_t>> fields;
  };

  Value parse(const FieldDefinition& field, std::string_view text, Exponent exponent);
  void appendField(const FieldDefinition& field, Value value);
  std::string_view orderKeyOfLines(const Transaction& transaction);

  Batch batch_;
  std::vector<Shape> shapes_;
  const Shape* shape_ = nullptr;
  Purpose purpose_ = Purpose::accepting;
  Transaction open_;
  std::size_t open_text_ = 0;
  std::string json_;
  // Lines of a group mostly share their time, which is slow to parse.
  std::string last_time_;
  std::string last_time_plain_;
};

// Throws unless it can be a key.
void checkKey(std::string_view key);

}  // namespace daybook
