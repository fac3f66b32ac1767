#include "engine/keys/key_filter.h"

#include <algorithm>

#include "engine/values/limits.h"

namespace daybook {
namespace {

// It lets through about 1 in 1,000 new names at first, and 1 in 100 once it has twice the names.
constexpr std::size_t bytes_a_name = 3;
constexpr int bits_a_name = 5;
constexpr std::size_t least_bytes = 256 * limits::kibibyte;
constexpr std::size_t most_bytes = 32 * limits::mebibyte;

std::size_t wordsFor(std::size_t names) {
  return std::clamp(names * bytes_a_name, least_bytes, most_bytes) / sizeof(std::uint64_t);
}

}  // namespace

KeyFilter::KeyFilter(std::int64_t keys) : words_(wordsFor(static_cast<std::size_t>(keys))) {}

std::pair<std::size_t, std::uint64_t> KeyFilter::placeOf(std::string_view name) const {
  const std::uint64_t hash = hashOfName(name);
  std::uint64_t bits = 0;
  for (int bit = 0; bit < bits_a_name; ++bit) {
    bits |= std::uint64_t{1} << ((hash >> (6 * bit)) & 63);
  }
  return {((hash >> 32) * words_.size()) >> 32, bits};
}

void KeyFilter::add(std::string_view name) {
  const auto [word, bits] = placeOf(name);
  words_[word] |= bits;
  ++names_;
}

// Merges move records only to runs of higher numbers, so none slips behind it.
void KeyFilter::fill(Database& db, std::int64_t blocks) {
  if (whole_) {
    return;
  }
  Rows row =
      db.query("SELECT * FROM daybook_keys WHERE (run, last_name) > (?, ?) ORDER BY run, last_name",
               run_, Value::ofBlob(last_name_));
  for (; blocks > 0 && row.next(); --blocks) {
    for (auto records = row.get<std::string_view>(2); !records.empty();) {
      add(KeyRecord::take(records).name());
    }
    row.into(run_, last_name_);
  }
  whole_ = blocks > 0;
}

bool KeyFilter::rulesOut(std::string_view name) const {
  const auto [word, bits] = placeOf(name);
  return whole_ && (words_[word] & bits) != bits;
}

bool KeyFilter::isOutgrown() const {
  // One of the full size never is.
  return words_.size() <= wordsFor(names_ / 2) && words_.size() < wordsFor(names_);
}

}  // namespace daybook
