#include "engine/stuck/stuck_desk.h"

namespace daybook {

Item stuckItem(Database& db, ItemId id) {
  std::optional<Item> item = findItem(db, id);
  if (!item || item->state != ItemState::stuck) {
    fail(ErrorCode::not_found, "item {} is not stuck", number(id));
  }
  return std::move(*item);
}

const ProgramDefinition* postingProgram(const Definitions& definitions, const Item& item) {
  const TypeDefinition* type =
      item.kind == Posting::kind ? findNamed(definitions.types, item.type) : nullptr;
  return type == nullptr ? nullptr : findNamed(definitions.programs, type->program);
}

std::optional<std::string> whyNoEdit(const Definitions& definitions, const Item& item) {
  if (postingProgram(definitions, item) == nullptr) {
    return "Only a transaction of a defined type can be edited";
  }
  // The books would then differ from what the other system was told.
  if (item.result) {
    return "Its program has already acted on these values";
  }
  if (item.uncertain || item.stuck_class == StuckClass::outcome_unknown) {
    return "Its program may already have acted on these values";
  }
  return std::nullopt;
}

std::optional<std::string> whyNoDryRun(const Definitions& definitions, const Item& item) {
  const ProgramDefinition* program = postingProgram(definitions, item);
  if (program == nullptr) {
    return "Only a transaction of a defined type has a dry run";
  }
  if (program->kind != ProgramKind::sql && !item.result) {
    return fmt::format("{} is an outside program, whose call cannot be taken back", program->name);
  }
  return std::nullopt;
}

}  // namespace daybook
