#include "engine/scripts/script.h"

#include <sqlite3.h>

#include <algorithm>

#include "engine/protocol/json_view.h"
#include "engine/values/number.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

// Walks a file's statements, and knows the line that each starts on.
class StatementReader {
 public:
  StatementReader(Guard& guard, const SourceFile& source)
      : guard_(guard), source_(source), rest_(source.text) {}

  // Empty at the end.
  Statement next() {
    skipComments();
    start_ = source_.text.size() - rest_.size();
    try {
      return Statement(guard_.db().handle(), rest_);
    } catch (const SqlError& error) {
      start_ += static_cast<std::size_t>(std::max(0, sqlite3_error_offset(guard_.db().handle())));
      blame(error);
    }
  }

  std::string place() {
    const std::string_view passed =
        std::string_view(source_.text).substr(counted_, start_ - counted_);
    line_ += std::ranges::count(passed, '\n');
    counted_ = start_;
    return fmt::format("{}:{}", source_.path, line_);
  }

  [[noreturn]] void blame(const SqlError& error) {
    if (error.isFault()) {
      throw error;
    }
    std::string why = guard_.denial().empty() ? error.what() : guard_.denial();
    why = error.result() == SQLITE_INTERRUPT ? "it ran too long, and was stopped" : why;
    fail(ErrorCode::invalid, "{}: {}", place(), guard_.refusal().value_or(why));
  }

 private:
  void skipComments() {
    while (true) {
      rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n;")));
      const std::string_view ending = rest_.starts_with("--") ? "\n" : "*/";
      if (!rest_.starts_with("--") && !rest_.starts_with("/*")) {
        return;
      }
      const std::size_t end = rest_.find(ending, 2);
      rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + ending.size());
    }
  }

  Guard& guard_;
  const SourceFile& source_;
  std::string_view rest_;
  std::size_t start_ = 0;
  std::size_t counted_ = 0;
  std::ptrdiff_t line_ = 1;
};

Value valueOfMember(protocol::JsonView member, Arena& text) {
  if (member.isNull() || member.isString()) {
    return member.isNull() ? Value() : Value::ofText(text.keep(member.string()));
  }
  const std::string json = member.json();
  if (json == "true" || json == "false") {
    return Value::ofInteger(json == "true" ? 1 : 0);
  }
  if (json.starts_with('{') || json.starts_with('[')) {
    return Value::ofText(text.keep(json));
  }
  return json.find_first_of(".e") == std::string::npos ? Value::ofInteger(parseScaled(json, 0))
                                                       : Value::ofReal(member.real());
}

}  // namespace

Script::Script(Guard& guard, const SourceFile& source, const Vocabulary& vocabulary)
    : guard_(guard) {
  const Guard::Scope scope(guard, Guard::Author::script);
  StatementReader reader(guard, source);
  while (Statement statement = reader.next()) {
    Step step{std::move(statement), {}, reader.place()};
    for (int at = 1; at <= sqlite3_bind_parameter_count(step.statement.handle()); ++at) {
      const char* name = sqlite3_bind_parameter_name(step.statement.handle(), at);
      try {
        step.slots.push_back(slotOf(name == nullptr ? "?" : name, vocabulary));
      } catch (const Error& error) {
        throw error.at(step.place);
      }
    }
    steps_.push_back(std::move(step));
  }
}

std::size_t Script::slotOf(std::string_view parameter, const Vocabulary& vocabulary) {
  const auto& names = vocabulary.names;
  if (const auto found = std::ranges::find(names, parameter);
      found != names.end() || vocabulary.any_name) {
    return static_cast<std::size_t>(found - names.begin());
  }
  if (!vocabulary.has_result || !parameter.starts_with('@')) {
    fail(ErrorCode::invalid, "there is no parameter {}; {}", parameter, choices(names));
  }
  result_names_.emplace_back(parameter.substr(1));
  return names.size() + result_names_.size() - 1;
}

void Script::appendResult(std::string_view json, std::vector<Value>& values, Arena& text) const {
  if (result_names_.empty()) {
    return;
  }
  try {
    const protocol::JsonDocument result(trimmed(json).empty() ? "{}" : json);
    for (const std::string& name : result_names_) {
      const auto member = result.root().find(name);
      values.push_back(member ? valueOfMember(*member, text) : Value());
    }
  } catch (const Error& error) {
    throw error.at("The program's result");
  }
}

void Script::run(std::span<const Value> values) {
  const Guard::Scope scope(guard_, Guard::Author::script);
  for (Step& step : steps_) {
    try {
      int parameter = 0;
      for (const std::size_t slot : step.slots) {
        step.statement.bind(++parameter, values[slot]);
      }
      step.statement.run();
    } catch (const SqlError& error) {
      if (error.isFault()) {
        throw;
      }
      const std::string why = guard_.denial().empty() ? printable(error.what()) : guard_.denial();
      throw Error(ErrorCode::refused,
                  guard_.refusal().value_or(fmt::format("{} ({})", why, step.place)));
    }
  }
}

void runSchemaFile(Guard& guard, const SourceFile& source) {
  const Guard::Scope scope(guard, Guard::Author::schema);
  StatementReader reader(guard, source);
  while (Statement statement = reader.next()) {
    try {
      statement.run();
    } catch (const SqlError& error) {
      reader.blame(error);
    }
  }
}

}  // namespace daybook
