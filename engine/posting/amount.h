#pragma once

#include <span>

#include "engine/definitions/definitions.h"
#include "engine/values/money.h"
#include "engine/values/value.h"

// A type's `amount`, which is a Formula over one line's fields.
namespace daybook {

// Throws if it is not a whole number of minor units. NULL counts as 0.
Money amountOfLine(const std::shared_ptr<const Definitions>& definitions,
                   const TypeDefinition& type, std::span<const Value> line);

// A SectionReader.
void checkAmounts(const Section& root, const Definitions& definitions);

}  // namespace daybook
