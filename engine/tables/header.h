#pragma once

#include <vector>

#include "engine/tables/text_source.h"

namespace daybook::tables {

struct Header {
  char separator = ',';
  std::int64_t row = 1;
  // Up to the last column that has a name.
  std::vector<std::string> names;
  // With any empty cells after that.
  std::size_t width = 0;

  // The columns that answer to a name, whatever their case, accents, spaces or punctuation. One
  // that is spelled exactly so stands alone.
  std::vector<std::size_t> find(std::string_view name) const;
};

// Looks among the first rows for the one that has the most of the `expected` names or, failing
// that, the one that looks most like a header.
Header findHeader(const Descriptor& file, const std::optional<std::string>& encoding,
                  const std::vector<std::string>& expected = {});

// What is compared when names are matched: "Unit Price (£)" is "unitprice".
std::string foldedName(std::string_view name);

}  // namespace daybook::tables
