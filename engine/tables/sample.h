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

  bool mentions(std::initializer_list<std::string_view> any) const;
};

struct Sample {
  std::vector<SampledColumn> columns;
  std::int64_t rows = 0;
};

// Proposes a kind for each named column. It stops at a fault, so the first bytes of a file will do.
Sample sampleTable(const Descriptor& file, const std::optional<std::string>& encoding);

struct ProposedKeys {
  // None if nothing identifies the rows.
  std::vector<std::string> columns;
  // Whether rows that share them belong together.
  bool grouped = false;
};

// `type` is the name of what the rows are, if that is known.
ProposedKeys proposeKeys(const Sample& sample, std::string_view type = {});

}  // namespace daybook::tables
