#pragma once

#include <string>
#include <string_view>

namespace daybook {

// Looks for text within a transaction's key or any of its values, in either case. The names of the
// fields do not count.
class ValueSearch {
 public:
  explicit ValueSearch(std::string_view wanted);

  // `data` is JSON as the engine stores it.
  bool finds(std::string_view key, std::string_view data) const;

 private:
  std::string fold(std::string_view text) const;

  bool ascii_;
  std::string plain_;
  // As it would stand within a JSON string.
  std::string escaped_;
};

}  // namespace daybook
