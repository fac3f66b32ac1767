#pragma once

#include <cstdint>
#include <filesystem>

namespace daybook::bench {

struct RetailFile {
  std::int64_t invoices = 0;
  std::int64_t quantity = 0;
};

// Writes a shop's export as CSV, the same each time: about 20 lines an invoice, 4,000 items of
// which a few sell most, some returns, and some sales to nobody known.
RetailFile writeRetailFile(const std::filesystem::path& path, std::int64_t lines);

}  // namespace daybook::bench
