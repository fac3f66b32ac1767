#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace daybook {

// Finds the transactions in one JSON object, an array of them, or JSON Lines, which may come in
// parts. It holds one transaction at most, and refuses one that is too large or too deep before
// anything parses it.
class JsonSplitter {
 public:
  // The text is followed by enough readable bytes for the parser. Lines count from 1.
  using Each = std::function<void(std::string_view object, std::int64_t line)>;

  // Errors name the line.
  void feed(std::string part, bool is_last, const Each& each);

 private:
  enum class Place { outside, array_start, after_element, after_comma };

  // False if it is the start of an object.
  bool passPunctuation(char letter);
  // The size of the object that `text` starts with, or 0 if it is not all there.
  std::size_t measure(std::string_view text);

  std::string rest_;
  Place place_ = Place::outside;
  std::int64_t line_ = 1;
  // Within the object that was last measured.
  std::int64_t line_breaks_ = 0;
  bool seen_any_ = false;
};

// What the parser may read past the end of its text.
inline constexpr std::size_t json_padding = 64;

}  // namespace daybook
