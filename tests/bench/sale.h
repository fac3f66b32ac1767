#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>

// The transaction that every system posts.
namespace daybook::bench {

// What a peer needs in order to post. The views point into the JSON.
struct Sale {
  std::string_view key;
  std::string_view json;
  std::int64_t item = 0;
  std::int64_t account = 0;
  std::int64_t quantity = 0;
  std::int64_t amount = 0;
};

// Reads only what SaleMaker writes, and validates nothing, which favours the peers.
Sale scanSale(std::string_view json);

struct Totals {
  std::int64_t count = 0;
  std::int64_t quantity = 0;
  std::int64_t amount = 0;

  bool operator==(const Totals&) const = default;
  Totals operator+(const Totals& other) const {
    return {count + other.count, quantity + other.quantity, amount + other.amount};
  }
};

// Makes sales of about 200 bytes, whose 36-character keys rise across all makers.
class SaleMaker {
 public:
  // As site/schema.sql has them.
  static constexpr std::int64_t usual_items = 10'000;

  explicit SaleMaker(std::int64_t items = usual_items) : items_(items) {}

  // Overwrites `json`, to reuse its memory.
  void next(std::string& json);
  // With a key that sorts as `rank` does.
  void next(std::string& json, std::uint64_t rank);
  Totals made() const { return made_; }

 private:
  std::int64_t draw(std::int64_t most) {
    return std::uniform_int_distribution<std::int64_t>(1, most)(random_);
  }

  std::int64_t items_;
  std::mt19937_64 random_{std::random_device{}()};
  Totals made_;
};

}  // namespace daybook::bench
