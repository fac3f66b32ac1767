#pragma once

#include "engine/posting/batch.h"

// Transactions from JSON. Numbers are taken as they were written, never through a float.
namespace daybook {

// For transactions that do not name their own.
struct JsonDefaults {
  std::optional<std::string> type;
  std::optional<Date> date;
};

// Adds one transaction, as a JsonSplitter gave it.
void readTransaction(BatchBuilder& builder, std::string_view object, const JsonDefaults& defaults);

// Adds a transaction from its data alone: an object, or an array of them.
void readData(BatchBuilder& builder, const TypeDefinition& type, Heading heading,
              std::string_view data,
              BatchBuilder::Purpose purpose = BatchBuilder::Purpose::accepting);

// One transaction, an array or JSON Lines, given out in batches as it is read. At the end it throws
// the problems of all of them, by line.
void readBatches(const std::shared_ptr<const Definitions>& definitions, std::string json,
                 const std::function<void(Batch)>& take);

}  // namespace daybook
