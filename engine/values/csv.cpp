#include "engine/values/csv.h"

#include <QString>

namespace daybook {

std::string csvText(std::string_view text) {
  QString field = QString::fromUtf8(text.data(), std::ssize(text));
  // Spreadsheets skip leading blanks before they look for a formula.
  const QString start = field.trimmed().left(1);
  if (!start.isEmpty() && QStringLiteral("=+-@").contains(start)) {
    field.prepend('\'');
  }
  // Every separator is quoted, because the reader's locale decides which one splits.
  if (text.find_first_of(",;\t\"\r\n") != std::string_view::npos) {
    field = '"' + field.replace('"', "\"\"") + '"';
  }
  return field.toStdString();
}

}  // namespace daybook
