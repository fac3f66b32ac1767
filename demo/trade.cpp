#include "demo/trade.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/protocol/codec.h"
#include "engine/values/money.h"

namespace daybook::demo {
namespace {

constexpr std::int64_t till_count = 4;

std::string jsonText(std::string_view text) {
  return protocol::toJson(std::string(text));
}

std::string jsonMoney(std::int64_t pence) {
  return jsonText(formatMoney(pence, 2));
}

std::string transactionLine(std::string_view type, std::string_view key, std::string_view data) {
  return fmt::format(R"({{"type":"{}","key":"{}","data":{}}})", type, key, data) + '\n';
}

}  // namespace

std::string Trade::openingStock() {
  std::string lines;
  for (const Product& product : catalogue()) {
    lines += delivery(product, 480);
  }
  return lines;
}

std::string Trade::nextCustomer() {
  std::string lines = sale();
  lines += below(30) == 0 ? refund() : "";
  lines += below(12) == 0 ? restock() : "";
  lines += below(40) == 0 ? settlement() : "";
  return lines;
}

std::string Trade::sale(const Product* extra) {
  const std::int64_t till = 1 + below(till_count);
  const std::string account =
      below(10) == 0 ? std::to_string(first_account + below(account_count)) : "null";
  std::vector<std::string> lines;
  const auto ring_up = [&](const Product& product, std::int64_t quantity) {
    lines.push_back(fmt::format(
        R"({{"till":{},"stock_code":"{}","description":{},"quantity":{},"price":{},"account":{}}})",
        till, product.stock_code, jsonText(product.description), quantity, jsonMoney(product.pence),
        account));
  };

  // Drawing below a draw favours small baskets, and the top of the catalogue.
  std::set<std::size_t> basket;
  for (std::int64_t left = 1 + below(1 + below(8)); left > 0; --left) {
    basket.insert(static_cast<std::size_t>(below(1 + below(std::ssize(catalogue())))));
  }
  for (const std::size_t place : basket) {
    const std::int64_t quantity = 1 + below(1 + below(3));
    sold_[place] += quantity;
    last_product_ = &catalogue()[place];
    ring_up(*last_product_, quantity);
  }
  if (extra != nullptr) {
    ring_up(*extra, 1);
  }
  last_receipt_ = nextKey(fmt::format("{}{}", till_mark_, till));
  return transactionLine("sale", last_receipt_, "[" + joined(lines, ",") + "]");
}

std::string Trade::delivery(const Product& product, std::int64_t quantity) {
  return transactionLine(
      "delivery", nextKey("GRN"),
      fmt::format(
          R"({{"stock_code":"{}","description":{},"department":{},"quantity":{},"price":{}}})",
          product.stock_code, jsonText(product.description), jsonText(product.department), quantity,
          jsonMoney(product.pence)));
}

std::string Trade::payment(std::int64_t account, std::int64_t pence, std::string_view reference) {
  return transactionLine("payment", nextKey("PAY"),
                         fmt::format(R"({{"account":{},"amount":{},"reference":{}}})", account,
                                     jsonMoney(pence), jsonText(reference)));
}

std::string Trade::refund() {
  constexpr std::array reasons{"Damaged", "Wrong item", "Changed mind"};
  return transactionLine(
      "refund", nextKey("RF"),
      fmt::format(R"({{"receipt":"{}","stock_code":"{}","quantity":1,"price":{},"reason":"{}"}})",
                  last_receipt_, last_product_->stock_code, jsonMoney(last_product_->pence),
                  reasons.at(static_cast<std::size_t>(below(std::ssize(reasons))))));
}

// Goods come by the dozen.
std::string Trade::restock() {
  const auto most = std::ranges::max_element(sold_);
  const std::int64_t quantity = (*most / 12 + 1) * 12;
  *most -= quantity;
  return delivery(catalogue()[static_cast<std::size_t>(most - sold_.begin())], quantity);
}

std::string Trade::settlement() {
  const std::int64_t account = first_account + below(account_count);
  const std::int64_t pence = 500 * (2 + below(12));
  return payment(account, pence, "Bank transfer");
}

std::string Trade::nextKey(const std::string& series) {
  return fmt::format("{}-{:05}", series, ++last_numbers_[series]);
}

std::int64_t Trade::below(std::int64_t bound) {
  return std::uniform_int_distribution<std::int64_t>(0, bound - 1)(random_);
}

}  // namespace daybook::demo
