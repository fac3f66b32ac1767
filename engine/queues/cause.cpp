#include "engine/queues/cause.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/protocol/json_view.h"
#include "engine/values/error.h"

namespace daybook {
namespace {

constexpr std::string_view mask = "…";

bool isWordLetter(char letter) {
  return static_cast<unsigned char>(letter) >= 0x80 || letter == '_' ||
         std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

// Marks the bytes of the message that are values.
class Masking {
 public:
  explicit Masking(std::string_view message) : message_(message), masked_(message.size(), 0) {}

  void maskWhole(std::string_view value) {
    for (std::size_t at = 0;
         !value.empty() && (at = message_.find(value, at)) != std::string_view::npos; ++at) {
      if (!letterAt(at - 1) && !letterAt(at + value.size())) {
        masked_.replace(at, value.size(), value.size(), 1);
      }
    }
  }

  // The data is the engine's own JSON, so each string can be found without parsing the rest.
  void maskStringsOf(std::string_view json) {
    for (std::size_t start = 0; (start = json.find('"', start)) != std::string_view::npos;) {
      std::size_t end = start + 1;
      while (end < json.size() && json[end] != '"') {
        end += json[end] == '\\' ? 2U : 1U;
      }
      const std::string_view text = json.substr(start + 1, end - start - 1);
      const bool is_name = end + 1 < json.size() && json[end + 1] == ':';
      if (!is_name && text.find('\\') == std::string_view::npos) {
        maskWhole(text);
      } else if (!is_name && end < json.size()) {
        maskWhole(protocol::JsonDocument(json.substr(start, end - start + 1)).root().string());
      }
      start = end + 1;
    }
  }

  void maskQuotations() {
    for (std::size_t at = 0; at < message_.size(); ++at) {
      const char quote = message_[at];
      if ((quote != '"' && quote != '\'') || letterAt(at - 1)) {
        continue;
      }
      if (const std::size_t end = message_.find(quote, at + 1); end != std::string_view::npos) {
        masked_.replace(at + 1, end - at - 1, end - at - 1, 1);
        at = end;
      }
    }
  }

  void maskNumbers() {
    for (std::size_t at = 0, end = 0; at < message_.size(); at = end + 1) {
      end = at;
      while (letterAt(end) || (joinsAt(end) && (end > at || message_[end] == '-'))) {
        ++end;
      }
      const std::string_view word = message_.substr(at, end - at);
      if (word.find_first_of("0123456789") != std::string_view::npos) {
        masked_.replace(at, word.size(), word.size(), tellsCause(at, word) ? 0 : 1);
      }
    }
  }

  std::string result() const {
    std::string cause;
    for (std::size_t at = 0; at < message_.size(); ++at) {
      if (masked_[at] == 0) {
        cause += message_[at];
      } else if (at == 0 || masked_[at - 1] == 0) {
        cause += mask;
      }
    }
    return cause;
  }

 private:
  bool letterAt(std::size_t at) const { return at < message_.size() && isWordLetter(message_[at]); }
  // As in 1,234.50 and 2010-12-01.
  bool joinsAt(std::size_t at) const {
    return letterAt(at + 1) && std::string_view(".,:-/").find(message_[at]) != std::string::npos;
  }
  // A status or a script's line tells one cause from another.
  bool tellsCause(std::size_t at, std::string_view word) const {
    constexpr std::array<std::string_view, 4> labels{"HTTP ", "status ", "code ", "signal "};
    return word.find(".sql:") != std::string_view::npos ||
           (word.size() <= 3 && masked_[at] == 0 && std::ranges::any_of(labels, [&](auto label) {
              return message_.substr(0, at).ends_with(label);
            }));
  }

  std::string_view message_;
  std::string masked_;
};

}  // namespace

std::string causeOf(std::string_view message, std::string_view key, std::string_view data) {
  Masking masking(message);
  // A short number would be found in a status as well, and maskNumbers covers it anyway.
  if (key.find_first_not_of("0123456789") != std::string_view::npos) {
    masking.maskWhole(key);
  }
  masking.maskStringsOf(data);
  masking.maskQuotations();
  masking.maskNumbers();
  return masking.result();
}

}  // namespace daybook
