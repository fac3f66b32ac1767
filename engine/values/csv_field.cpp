#include "engine/values/csv_field.h"

#include <QString>

namespace daybook {

std::string csvField(std::string_view text) {
  // Spreadsheets skip leading blanks before they look for a formula.
  const QString start = QString::fromUtf8(text.data(), std::ssize(text)).trimmed().left(1);
  std::string field = !start.isEmpty() && QStringLiteral("=+-@").contains(start) ? "'" : "";
  for (const char letter : text) {
    field.append(letter == '"' ? 2 : 1, letter);
  }
  // Every separator is quoted, because the reader's locale decides which one splits.
  return text.find_first_of(",;\t\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

}  // namespace daybook
