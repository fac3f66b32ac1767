#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

#include "demo/catalogue.h"

namespace daybook::demo {

// Invents the shop's business, the same each time. Every function gives JSON Lines to submit.
class Trade {
 public:
  // Shops with different seeds have different customers. `till_mark` begins a receipt's number.
  explicit Trade(unsigned seed = 1, std::string till_mark = "T")
      : random_(seed), till_mark_(std::move(till_mark)) {}

  // A delivery of everything in the catalogue.
  std::string openingStock();
  // A sale, and now and then a refund, a payment or a delivery of what has sold most.
  std::string nextCustomer();

  // A basket with `extra` in it, if given.
  std::string sale(const Product* extra = nullptr);
  std::string delivery(const Product& product, std::int64_t quantity);
  std::string payment(std::int64_t account, std::int64_t pence, std::string_view reference);

 private:
  std::string refund();
  std::string restock();
  std::string settlement();
  std::string nextKey(const std::string& series);
  std::int64_t below(std::int64_t bound);

  std::mt19937 random_;
  std::string till_mark_;
  std::map<std::string, std::int64_t> last_numbers_;
  // By place in the catalogue, since the last delivery.
  std::vector<std::int64_t> sold_ = std::vector<std::int64_t>(catalogue().size());
  std::string last_receipt_;
  const Product* last_product_ = nullptr;
};

}  // namespace daybook::demo
