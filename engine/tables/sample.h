#pragma once

#include <vector>

#include "engine/tables/column.h"
#include "engine/values/descriptor.h"

namespace daybook::tables {

// What the first rows of a file show about one of its columns.
struct SampledColumn : WantedColumn {
  // The words of its name, in lower case and without accents: "InvoiceNo" is "invoice", "no".
  std::vector<std::string> words;
  // The name says that it identifies something, as "Receipt No" and "SKU" do.
  bool identifier = false;
  // The most decimals in any number, and the currency sign or code beside any.
  int decimals = 0;
  std::string unit;
  std::string example;
  // Different values, and stretches of rows with one value. They are equal if the rows of each
  // value are adjacent.
  std::int64_t distinct = 0;
  std::int64_t runs = 0;
};

struct Sample {
  std::vector<SampledColumn> columns;
  std::int64_t rows = 0;
};

// Proposes a kind for each named column.
Sample sampleTable(const Descriptor& file, const std::optional<std::string>& encoding);

}  // namespace daybook::tables
