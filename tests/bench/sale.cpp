#include "tests/bench/sale.h"

#include <fmt/compile.h>

#include <array>
#include <atomic>
#include <charconv>

#include "tests/bench/measure.h"

namespace daybook::bench {

Sale scanSale(std::string_view json) {
  std::size_t at = 0;
  const auto skip_past = [&](std::string_view label) {
    at = json.find(label, at);
    require(at != std::string_view::npos, "a sale lacks a field");
    at += label.size();
  };
  const auto integer = [&](std::string_view label) {
    skip_past(label);
    std::int64_t value = 0;
    std::from_chars(json.data() + at, json.data() + json.size(), value);
    return value;
  };
  skip_past(R"("key":")");
  return {.key = json.substr(at, json.find('"', at) - at),
          .json = json,
          .item = integer(R"("item":)"),
          .account = integer(R"("account":)"),
          .quantity = integer(R"("qty":)"),
          .amount = integer(R"("amount":)")};
}

void SaleMaker::next(std::string& json) {
  static std::atomic<std::uint64_t> serial = 0;
  next(json, serial++);
}

void SaleMaker::next(std::string& json, std::uint64_t rank) {
  const std::int64_t item = draw(items_);
  const std::int64_t account = draw(1'000);
  const std::int64_t quantity = draw(9);
  const std::int64_t amount = draw(99'999);
  std::array<char, 256> text;
  char* end = fmt::format_to(
      text.data(),
      FMT_COMPILE(R"({{"type":"sale","key":"{:016x}-tx-{:016x}","data":{{"item":{},"account":{},)"
                  R"("qty":{},"amount":{},"store":"north-017","till":4,)"
                  R"("memo":"counter sale, paid by card"}}}})"),
      rank, random_(), item, account, quantity, amount);
  json.assign(text.data(), end);
  made_ = made_ + Totals{1, quantity, amount};
}

}  // namespace daybook::bench
