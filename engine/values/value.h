#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace daybook {

// One value as SQL knows it. It does not own its text: an Arena or the caller does.
class Value {
 public:
  enum class Kind : std::uint8_t { null, integer, real, text, blob };

  Value() = default;
  static Value ofInteger(std::int64_t number) { return {Kind::integer, number}; }
  static Value ofReal(double number) { return {Kind::real, std::bit_cast<std::int64_t>(number)}; }
  static Value ofText(std::string_view text) { return {Kind::text, text}; }
  static Value ofBlob(std::string_view bytes) { return {Kind::blob, bytes}; }

  Kind kind() const { return kind_; }
  bool isNull() const { return kind_ == Kind::null; }
  bool hasBytes() const { return kind_ >= Kind::text; }
  // Each gives zero or nothing for a value of another kind.
  std::int64_t integer() const { return kind_ == Kind::integer ? number_ : 0; }
  double real() const { return kind_ == Kind::real ? std::bit_cast<double>(number_) : 0; }
  std::string_view bytes() const { return hasBytes() ? std::string_view(bytes_, size_) : ""; }

  bool operator==(const Value& other) const {
    return kind_ == other.kind_ &&
           (hasBytes() ? bytes() == other.bytes() : number_ == other.number_);
  }

 private:
  Value(Kind kind, std::int64_t number) : number_(number), kind_(kind) {}
  // SQLite takes a null pointer for NULL, not for empty text.
  Value(Kind kind, std::string_view bytes)
      : bytes_(bytes.empty() ? "" : bytes.data()),
        size_(static_cast<std::uint32_t>(bytes.size())),
        kind_(kind) {}

  union {
    std::int64_t number_ = 0;
    const char* bytes_;
  };
  std::uint32_t size_ = 0;
  Kind kind_ = Kind::null;
};

// A blob becomes a string of hexadecimal digits.
void appendJson(std::string& json, Value value);

// Keeps copies of text at addresses that hold until it is cleared, even if it is moved.
class Arena {
 public:
  Arena() = default;
  Arena(Arena&&) = default;
  Arena& operator=(Arena&&) = default;

  std::string_view keep(std::string_view text);
  Value keep(Value value);
  std::size_t size() const { return size_; }
  void clear();

 private:
  std::vector<std::vector<char>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace daybook
