#include "engine/posting/type_changes.h"

#include "engine/values/text.h"

namespace daybook {
namespace {

std::string orderKeyOf(const TypeDefinition& type) {
  return type.order_key ? type.fields[*type.order_key].name : "";
}

// Completes "it cannot …".
std::optional<std::string> breakingChange(const TypeDefinition& was, const TypeDefinition* is) {
  if (is == nullptr) {
    return "be removed";
  }
  if (is->queue != was.queue) {
    return "change its queue";
  }
  if (orderKeyOf(*is) != orderKeyOf(was)) {
    return "change its order_key";
  }
  for (const FieldDefinition& field : was.fields) {
    const FieldDefinition* now = findNamed(is->fields, field.name);
    if (now == nullptr || now->kind != field.kind || (field.optional && !now->optional)) {
      return (now == nullptr ? "lose the field " : "retype the field ") + field.name;
    }
  }
  return std::nullopt;
}

}  // namespace

void checkTypeChanges(Database& db, const Definitions& previous, const Definitions& next) {
  Problems problems;
  for (const TypeDefinition& was : previous.types) {
    const TypeDefinition* is = findNamed(next.types, was.name);
    const std::optional<std::string> change = breakingChange(was, is);
    const std::int64_t unfinished =
        change ? db.value<std::int64_t>(
                       "SELECT sum(waiting + stuck) FROM daybook_totals WHERE type = ?", was.name)
                     .value_or(0)
               : 0;
    if (unfinished > 0) {
      problems.add(Error(ErrorCode::refused, fmt::format("it cannot {} while it has {}", *change,
                                                         counted(unfinished, "unfinished item")))
                       .at(is != nullptr ? is->place : "site.toml: type." + was.name));
    }
  }
  problems.throwIfAny();
}

}  // namespace daybook
