#pragma once

#include "engine/definitions/definitions.h"
#include "engine/protocol/files.h"
#include "engine/tables/column.h"

namespace daybook::intake {

// The columns that a CSV file must have for a type and its options.
struct ColumnPlan {
  // Throws if the options contradict each other or the type.
  ColumnPlan(const TypeDefinition& type, const protocol::FileOptions& options);

  // The type's fields in their order, then any other columns that keys or the date come from.
  std::vector<tables::WantedColumn> wanted;
  // Indexes into those.
  std::vector<std::size_t> key;
  std::optional<std::size_t> date;
};

}  // namespace daybook::intake
