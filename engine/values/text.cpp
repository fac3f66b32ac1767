#include "engine/values/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QString>

#include <algorithm>
#include <array>
#include <charconv>

#include "engine/values/utf8.h"

namespace daybook {
namespace {

char folded(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool isAsciiControl(char letter) {
  return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto blank = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  while (!text.empty() && blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string choices(const std::vector<std::string>& names) {
  if (names.size() == 1) {
    return "there is only " + names.front();
  }
  return "there are " + (names.empty() ? "none" : joined(names));
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), folded);
  return lower;
}

bool equalIgnoringCase(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, folded, folded);
}

bool isUtf8(std::string_view text) {
  return QByteArrayView(text).isValidUtf8();
}

bool hasControlCharacter(std::string_view text) {
  char previous = 0;
  for (const char letter : text) {
    if (isAsciiControl(letter) ||
        (previous == '\xc2' && static_cast<unsigned char>(letter) < 0xa0)) {
      return true;
    }
    previous = letter;
  }
  return false;
}

std::string printable(std::string_view text) {
  QString shown;
  for (const QChar letter : QString::fromUtf8(text)) {
    if (letter == u'\n') {
      shown += u"\\n";
    } else if (letter.category() == QChar::Other_Control) {
      shown += QString::fromStdString(fmt::format("\\x{:02x}", letter.cell()));
    } else {
      shown += letter;
    }
  }
  return shown.toStdString();
}

std::string cited(std::string_view text) {
  const std::string_view start = startOf(text, 60);
  return fmt::format("\"{}{}\"", printable(start), start.size() < text.size() ? "…" : "");
}

std::string withTerms(std::string_view text, const Terms& terms) {
  std::string reworded;
  while (!text.empty()) {
    const auto term =
        std::ranges::find_if(terms, [&](const auto& pair) { return text.starts_with(pair.first); });
    reworded += term == terms.end() ? text.substr(0, 1) : std::string_view(term->second);
    text.remove_prefix(term == terms.end() ? 1 : term->first.size());
  }
  return reworded;
}

std::string grouped(std::int64_t count) {
  std::string text = std::to_string(count);
  const std::size_t sign = count < 0 ? 1 : 0;
  for (std::size_t at = text.size(); at > sign + 3; at -= 3) {
    text.insert(at - 3, 1, ',');
  }
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

void appendJsonString(std::string& json, std::string_view text) {
  const std::size_t start = json.size();
  json += '"';
  std::size_t plain = 0;
  unsigned bits = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    bits |= letter;
    if (letter >= 0x20 && letter != '"' && letter != '\\') {
      continue;
    }
    json.append(text.substr(plain, at - plain));
    plain = at + 1;
    if (letter == '\n') {
      json += "\\n";
    } else if (letter < 0x20) {
      json += fmt::format("\\u{:04x}", letter);
    } else {
      json += '\\';
      json += text[at];
    }
  }
  json.append(text.substr(plain));
  json += '"';
  // A file's name can be any bytes, and a script's printf('%.20s') can cut a character in two.
  if (bits >= 0x80 && !isUtf8(text)) {
    json.replace(start, json.size() - start, asUtf8(std::string_view(json).substr(start)));
  }
}

void appendInteger(std::string& text, std::int64_t value) {
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

std::string hexadecimal(std::string_view bytes) {
  return QByteArray::fromRawData(bytes.data(), std::ssize(bytes)).toHex().toStdString();
}

std::string_view version() {
  return DAYBOOK_VERSION;
}

}  // namespace daybook
