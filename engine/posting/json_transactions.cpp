#include "engine/posting/json_transactions.h"

#include <simdjson.h>

#include "engine/posting/json_splitter.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

namespace ondemand = simdjson::ondemand;
using ondemand::json_type;

constexpr std::size_t batch_bytes = 16 * limits::kibibyte;

static_assert(json_padding >= simdjson::SIMDJSON_PADDING);

ondemand::document parsed(std::string_view padded) {
  thread_local ondemand::parser parser;
  return parser.iterate(padded.data(), padded.size(), padded.size() + json_padding);
}

[[noreturn]] void failToParse(const simdjson::simdjson_error& error) {
  fail(ErrorCode::invalid, "{}",
       error.error() == simdjson::UTF8_ERROR ? "it is not UTF-8 text"
                                             : fmt::format("not valid JSON: {}", error.what()));
}

struct Scalar {
  // Empty for null.
  std::string_view text;
  json_type type;
};

Scalar scalarOf(ondemand::value value, std::string_view name) {
  const json_type type = value.type();
  if (type == json_type::string) {
    return {value.get_string(), type};
  }
  if (type == json_type::object || type == json_type::array) {
    fail(ErrorCode::invalid, "{}: must be one value, not an object or an array", name);
  }
  // The parser has looked only at its first letter.
  const std::string_view token = trimmed(value.raw_json_token());
  if (type == json_type::number ? token.find_first_not_of("0123456789+-.eE") != std::string::npos
                                : token != "true" && token != "false" && token != "null") {
    fail(ErrorCode::invalid, "{}: not valid JSON: {}", name, cited(token));
  }
  return {type == json_type::null ? "" : token, type};
}

void readLine(BatchBuilder& builder, const TypeDefinition& type, ondemand::object line) {
  thread_local std::string seen;
  seen.assign(type.fields.size(), 0);
  std::size_t index = 0;
  for (ondemand::field member : line) {
    // Senders mostly keep to the type's order.
    if (index == type.fields.size() || !member.key().unsafe_is_equal(type.fields[index].name)) {
      const std::string_view name = member.unescaped_key();
      const FieldDefinition* field = findNamed(type.fields, name);
      if (field == nullptr) {
        fail(ErrorCode::invalid, "{} is not a field of {}; it has {}", cited(name), type.name,
             namesOf(type.fields));
      }
      index = static_cast<std::size_t>(field - type.fields.data());
    }
    const FieldDefinition& field = type.fields[index];
    if (std::exchange(seen[index], 1) != 0) {
      fail(ErrorCode::invalid, "{}: is given twice", field.name);
    }
    const Scalar value = scalarOf(member.value(), field.name);
    if (value.type == json_type::boolean && field.kind != FieldKind::boolean) {
      fail(ErrorCode::invalid, "{}: must be {}, not true or false", field.name, nameOf(field.kind));
    }
    builder.set(index++, value.text,
                value.type == json_type::number ? Exponent::allowed : Exponent::refused);
  }
  builder.endLine();
}

// A sender looks for a place in the JSON that was sent, and staff look for a numbered line.
enum class Places { of_json, of_lines };

// Tells whether it is a group.
bool readLines(BatchBuilder& builder, const TypeDefinition& type, ondemand::value data,
               Places places) {
  if (data.type() == json_type::object) {
    readLine(builder, type, data.get_object());
    return false;
  }
  if (data.type() != json_type::array) {
    fail(ErrorCode::invalid, "data: must be an object, or an array of them");
  }
  std::size_t index = 0;
  for (ondemand::value line : data.get_array()) {
    try {
      if (line.type() != json_type::object) {
        fail(ErrorCode::invalid, "must be an object");
      }
      readLine(builder, type, line.get_object());
    } catch (const Error& error) {
      throw error.at(places == Places::of_json ? fmt::format("data[{}]", index)
                                               : fmt::format("line {}", index + 1));
    }
    ++index;
  }
  return true;
}

const TypeDefinition& typeOf(const BatchBuilder& builder, ondemand::document& document,
                             const JsonDefaults& defaults) {
  for (ondemand::field member : document.get_object()) {
    if (member.key().unsafe_is_equal(std::string_view("type"))) {
      return builder.typeNamed(scalarOf(member.value(), "type").text);
    }
  }
  if (!defaults.type) {
    fail(ErrorCode::invalid, "type: is required; {}", choicesOf(builder.definitions().types));
  }
  return builder.typeNamed(*defaults.type);
}

BOOST_DEFINE_ENUM_CLASS(Member, type, key, date, order_key, data)

void readHeadingMember(Member member, Scalar value, Heading& heading) {
  if (value.type == json_type::boolean) {
    fail(ErrorCode::invalid, "must be text");
  }
  if (member == Member::key) {
    heading.key = value.text;
  } else if (member == Member::date && !value.text.empty()) {
    heading.date = Date::parse(value.text);
  } else if (member == Member::order_key && !value.text.empty()) {
    heading.order_key = value.text;
  }
}

void readMembers(BatchBuilder& builder, const TypeDefinition& type, ondemand::object object,
                 Heading& heading) {
  unsigned seen = 0;
  for (ondemand::field given : object) {
    const std::string_view name = given.unescaped_key();
    const std::optional<Member> member = named<Member>(name);
    if (!member) {
      fail(ErrorCode::invalid, "{} is not one of {}; fields go within data", cited(name),
           allNames<Member>());
    }
    const unsigned bit = 1U << static_cast<unsigned>(*member);
    if ((std::exchange(seen, seen | bit) & bit) != 0) {
      fail(ErrorCode::invalid, "{}: is given twice", name);
    }
    if (member == Member::data) {
      heading.is_group = readLines(builder, type, given.value(), Places::of_json);
      continue;
    }
    const Scalar value = scalarOf(given.value(), name);
    try {
      readHeadingMember(*member, value, heading);
    } catch (const Error& error) {
      throw error.at(name);
    }
  }
}

}  // namespace

void readTransaction(BatchBuilder& builder, std::string_view object, const JsonDefaults& defaults) {
  try {
    ondemand::document document = parsed(object);
    const TypeDefinition& type = typeOf(builder, document, defaults);
    document.rewind();
    builder.begin(type);
    Heading heading{.date = defaults.date};
    readMembers(builder, type, document.get_object(), heading);
    builder.end(heading);
  } catch (const simdjson::simdjson_error& error) {
    failToParse(error);
  }
}

void readData(BatchBuilder& builder, const TypeDefinition& type, Heading heading,
              std::string_view data, BatchBuilder::Purpose purpose) {
  thread_local std::string padded;
  padded.assign(data).append(json_padding, ' ');
  try {
    ondemand::document document = parsed({padded.data(), data.size()});
    builder.begin(type, purpose);
    heading.is_group = readLines(builder, type, document.get_value(), Places::of_lines);
    builder.end(heading);
  } catch (const simdjson::simdjson_error& error) {
    failToParse(error);
  }
}

void readBatches(const std::shared_ptr<const Definitions>& definitions, std::string json,
                 const std::function<void(Batch)>& take) {
  // It keeps what it has worked out for each type.
  thread_local std::optional<BatchBuilder> builder;
  if (!builder || builder->batch().definitions != definitions) {
    builder.emplace(definitions);
  }
  const std::unique_ptr<BatchBuilder, void (*)(BatchBuilder*)> emptied(
      &*builder, [](BatchBuilder* used) { used->take(); });
  Problems problems;
  std::int64_t count = 0;
  JsonSplitter().feed(std::move(json), true, [&](std::string_view object, std::int64_t line) {
    if (!problems.empty()) {
      builder->clear();
    } else if (builder->batch().bytes() > batch_bytes) {
      take(builder->take());
    }
    try {
      ++count;
      readTransaction(*builder, object, {});
    } catch (const Error& error) {
      problems.add(error.at(count == line ? fmt::format("line {}", line)
                                          : fmt::format("line {}, transaction {}", line, count)));
    }
  });
  problems.throwIfAny();
  take(builder->take());
}

}  // namespace daybook
