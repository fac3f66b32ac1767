#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace daybook::demo {

struct Product {
  std::string_view stock_code;
  std::string_view description;
  std::string_view department;
  std::int64_t pence = 0;
};

// What the shop sells, best sellers first.
std::span<const Product> catalogue();

// The accounts that resources/demo/shop/schema.sql opens.
inline constexpr std::int64_t first_account = 101;
inline constexpr std::int64_t account_count = 8;

}  // namespace daybook::demo
