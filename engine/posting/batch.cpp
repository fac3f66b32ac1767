#include "engine/posting/batch.h"

#include <boost/endian/conversion.hpp>
#include <xxhash.h>

#include "engine/posting/amount.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

std::uint64_t hashOf(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

Value parseBoolean(std::string_view text) {
  if (text != "true" && text != "false" && text != "1" && text != "0") {
    fail(ErrorCode::invalid, "{} is not true or false", cited(text));
  }
  return Value::ofInteger(text == "true" || text == "1" ? 1 : 0);
}

}  // namespace

void checkKey(std::string_view key) {
  if (key.size() > limits::key_bytes) {
    fail(ErrorCode::too_large, "key: {} is longer than {} bytes", cited(key), limits::key_bytes);
  }
  if (key.empty()) {
    fail(ErrorCode::invalid, "key: is required");
  }
  if (key.starts_with('-') || hasControlCharacter(key)) {
    fail(ErrorCode::invalid, "key: {} must not start with a hyphen or have a control character",
         cited(key));
  }
}

BatchBuilder::BatchBuilder(std::shared_ptr<const Definitions> definitions)
    : batch_{.definitions = std::move(definitions)} {}

const TypeDefinition& BatchBuilder::typeNamed(std::string_view name) const {
  const TypeDefinition* type = findNamed(definitions().types, name);
  if (type == nullptr) {
    fail(ErrorCode::invalid, "type: there is no type {}; {}", cited(name),
         choicesOf(definitions().types));
  }
  return *type;
}

void BatchBuilder::begin(const TypeDefinition& type, Purpose purpose) {
  const auto known = std::ranges::find(shapes_, &type, &Shape::type);
  shape_ = known != shapes_.end() ? &*known : nullptr;
  if (shape_ == nullptr) {
    Shape shape{&type, findNamed(definitions().queues, type.queue)->order == Order::keyed};
    for (const FieldDefinition& field : type.fields) {
      shape.fields.emplace_back('"' + field.name + "\":", hashOf(field.name, 0));
    }
    shape_ = &shapes_.emplace_back(std::move(shape));
  }
  purpose_ = purpose;
  const Transaction* last = batch_.transactions.empty() ? nullptr : &batch_.transactions.back();
  open_ = {.type = &type,
           .first_value =
               last == nullptr ? 0 : last->first_value + last->lines * last->type->fields.size()};
  // The first drops what a transaction that failed has left.
  batch_.values.resize(open_.first_value);
  batch_.values.resize(open_.first_value + type.fields.size());
  open_text_ = batch_.text.size();
  json_.clear();
}

Value BatchBuilder::parse(const FieldDefinition& field, std::string_view text, Exponent exponent) {
  switch (field.kind) {
    case FieldKind::integer:
      return Value::ofInteger(parseScaled(text, 0, exponent));
    case FieldKind::money:
      return Value::ofInteger(parseScaled(text, definitions().site.money_decimals, exponent));
    case FieldKind::decimal:
      return Value::ofReal(parseReal(text, exponent));
    case FieldKind::boolean:
      return parseBoolean(text);
    case FieldKind::date:
      return Value::ofText(batch_.text.keep(Date::parse(text).text()));
    case FieldKind::datetime:
      if (text != last_time_) {
        last_time_plain_ = DateTime::parse(text).text();
        last_time_ = text;
      }
      return Value::ofText(batch_.text.keep(last_time_plain_));
    case FieldKind::text:
      break;
  }
  if (text.find('\0') != std::string_view::npos) {
    fail(ErrorCode::invalid, "text cannot have a NUL character");
  }
  return Value::ofText(batch_.text.keep(text));
}

void BatchBuilder::set(std::size_t field, std::string_view text, Exponent exponent) {
  const std::vector<FieldDefinition>& fields = open_.type->fields;
  if (batch_.text.size() - open_text_ + text.size() > limits::transaction_bytes) {
    fail(ErrorCode::too_large, "a transaction may be 4 MiB at most");
  }
  try {
    batch_.values[batch_.values.size() - fields.size() + field] =
        text.empty() ? Value() : parse(fields[field], text, exponent);
  } catch (const Error& error) {
    throw error.at(fields[field].name);
  }
}

void BatchBuilder::appendField(const FieldDefinition& field, Value value) {
  if (value.isNull() && !field.optional && purpose_ == Purpose::accepting) {
    fail(ErrorCode::invalid, "{}: is required", field.name);
  }
  if (field.kind == FieldKind::money && !value.isNull()) {
    json_.append(1, '"').append(formatMoney(value.integer(), definitions().site.money_decimals)) +=
        '"';
  } else if (field.kind == FieldKind::boolean && !value.isNull()) {
    json_ += value.integer() != 0 ? "true" : "false";
  } else {
    appendJson(json_, value);
  }
}

void BatchBuilder::endLine() {
  if (open_.lines == limits::transaction_lines) {
    fail(ErrorCode::too_large, "a transaction may have {} lines at most",
         grouped(limits::transaction_lines));
  }
  const std::vector<FieldDefinition>& fields = open_.type->fields;
  const std::span<const Value> line = batch_.line(open_, open_.lines);
  // A sum, so that the order of the fields does not matter, nor one that is added later.
  std::uint64_t sum = 0;
  json_ += open_.lines == 0 ? "[{" : ",{";
  for (std::size_t field = 0; field < fields.size(); ++field) {
    json_ += shape_->fields[field].first;
    const std::size_t start = json_.size();
    appendField(fields[field], line[field]);
    if (!line[field].isNull()) {
      sum += hashOf(std::string_view(json_).substr(start), shape_->fields[field].second);
    }
    json_ += field + 1 < fields.size() ? ',' : '}';
  }
  boost::endian::native_to_little_inplace(sum);
  open_.digest = static_cast<std::int64_t>(
      XXH3_64bits_withSeed(&sum, sizeof sum, static_cast<std::uint64_t>(open_.digest)));
  if (purpose_ == Purpose::accepting &&
      __builtin_add_overflow(open_.amount.minor,
                             amountOfLine(batch_.definitions, *open_.type, line).minor,
                             &open_.amount.minor)) {
    fail(ErrorCode::invalid, "amount: the sum of the lines overflows");
  }
  ++open_.lines;
  batch_.values.resize(batch_.values.size() + fields.size());
}

std::string_view BatchBuilder::orderKeyOfLines(const Transaction& transaction) {
  const TypeDefinition& type = *transaction.type;
  const Value value = type.order_key ? batch_.line(transaction, 0)[*type.order_key] : Value();
  if (value.isNull()) {
    fail(ErrorCode::invalid, "{}: is required, because the queue {} is keyed",
         type.order_key ? type.fields[*type.order_key].name : "order_key", type.queue);
  }
  for (std::size_t line = 1; line < transaction.lines; ++line) {
    if (batch_.line(transaction, line)[*type.order_key] != value) {
      fail(ErrorCode::invalid, "{}: decides the order, so it must be the same on every line",
           type.fields[*type.order_key].name);
    }
  }
  if (value.hasBytes()) {
    return value.bytes();
  }
  std::string spelt;
  appendJson(spelt, value);
  return batch_.text.keep(spelt);
}

void BatchBuilder::end(const Heading& heading) {
  checkKey(heading.key);
  if (open_.lines == 0) {
    fail(ErrorCode::invalid, "data: needs at least one line");
  }
  if (shape_->keyed && purpose_ == Purpose::accepting) {
    open_.order_key =
        heading.order_key ? batch_.text.keep(*heading.order_key) : orderKeyOfLines(open_);
    if (open_.order_key.size() > limits::key_bytes) {
      fail(ErrorCode::too_large, "order_key: is longer than {} bytes", limits::key_bytes);
    }
  }
  const bool is_array = heading.is_group || open_.lines > 1;
  json_ += is_array ? "]" : "";
  open_.data = batch_.text.keep(std::string_view(json_).substr(is_array ? 0 : 1));
  open_.key = batch_.text.keep(heading.key);
  open_.date = heading.date;
  batch_.transactions.push_back(open_);
}

Transaction BatchBuilder::takeLast() {
  const Transaction last = batch_.transactions.back();
  batch_.transactions.pop_back();
  return last;
}

void BatchBuilder::putBack(Transaction transaction, std::string_view key) {
  checkKey(key);
  transaction.key = batch_.text.keep(key);
  batch_.transactions.push_back(transaction);
}

Batch BatchBuilder::take() {
  return std::exchange(batch_, Batch{.definitions = batch_.definitions});
}

void BatchBuilder::clear() {
  batch_.transactions.clear();
  batch_.values.clear();
  batch_.text.clear();
}

}  // namespace daybook
