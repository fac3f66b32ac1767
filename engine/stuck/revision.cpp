#include "engine/stuck/revision.h"

#include "engine/posting/json_transactions.h"
#include "engine/stuck/stuck_desk.h"

namespace daybook {
namespace {

std::string pathOf(const protocol::FieldEdit& edit, const TypeDefinition& type, const Item& item) {
  if (findNamed(type.fields, edit.field) == nullptr) {
    fail(ErrorCode::invalid, "{} is not a field of {}; it has {}", cited(edit.field), type.name,
         namesOf(type.fields));
  }
  if (!edit.line && item.lines > 1) {
    fail(ErrorCode::invalid, "it has {}, so say on which {} changes", counted(item.lines, "line"),
         edit.field);
  }
  const std::int64_t line = edit.line.value_or(1);
  if (line < 1 || line > item.lines) {
    fail(ErrorCode::invalid, "there is no line {}; it has {}", line, counted(item.lines, "line"));
  }
  return item.data.starts_with('[') ? fmt::format("$[{}].{}", line - 1, edit.field)
                                    : "$." + edit.field;
}

// Whether its lane is the value of the type's order key, and not one that its sender chose.
bool followsOrderKey(BatchBuilder& builder, const TypeDefinition& type, const Item& item) {
  if (!type.order_key || item.lane.value_or("").empty()) {
    return false;
  }
  try {
    readData(builder, type, {item.key}, item.data);
    return builder.batch().transactions.back().order_key == item.lane;
  } catch (const Error&) {
    return false;
  }
}

Revision reviseValues(Database& db, BatchBuilder& builder, const Item& item,
                      const std::vector<protocol::FieldEdit>& edits) {
  if (const auto why = whyNoEdit(builder.definitions(), item)) {
    throw Error(ErrorCode::refused, *why);
  }
  const TypeDefinition& type = builder.typeNamed(item.type);
  std::vector<std::string> paths;
  std::string data = item.data;
  for (const protocol::FieldEdit& edit : edits) {
    paths.push_back(pathOf(edit, type, item));
    // SQLite leaves every other value exactly as it was spelt.
    data =
        db.value<std::string>("SELECT json_set(?, ?, ?)", data, paths.back(), edit.value).value();
  }
  const bool moves = followsOrderKey(builder, type, item);
  readData(builder, type,
           {.key = item.key,
            .order_key = moves ? std::nullopt : std::optional<std::string_view>(item.lane)},
           data);
  const Transaction& revised = builder.batch().transactions.back();
  Revision revision{std::string(revised.data), revised.amount,
                    moves ? std::string(revised.order_key) : item.lane};
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const auto spelling = [&](const std::string& json) {
      return db.value<std::string>("SELECT ? -> ?", json, paths[index]).value_or("null");
    };
    if (const std::string was = spelling(item.data), is = spelling(revision.data); was != is) {
      revision.changes.push_back(fmt::format(
          "{}{} from {} to {}", edits[index].field,
          item.lines > 1 ? fmt::format(" on line {}", *edits[index].line) : "", was, is));
    }
  }
  return revision;
}

}  // namespace

Revision revise(Database& db, const std::shared_ptr<const Definitions>& definitions,
                const Item& item, const std::vector<protocol::FieldEdit>& edits) {
  BatchBuilder builder(definitions);
  try {
    return reviseValues(db, builder, item, edits);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unavailable) {
      throw;
    }
    throw error.at(item.title());
  }
}

}  // namespace daybook
