#include "views/definitions/highlighter.h"

#include <QRegularExpression>

#include "views/theme/theme.h"

namespace daybook::console {
namespace {

// One pattern for each language, so that what is within a string or a comment is nothing else.
const QRegularExpression& tokensOf(bool sql) {
  static const QRegularExpression toml_tokens(
      R"((?<comment>#.*)|(?<value>"(?:[^"\\]|\\.)*"?|'[^']*'?|(?<![\w-])(?:true|false|\d[\d:.-]*)(?![\w-])))"
      R"(|(?<keyword>^\s*\[[^#=,]*\]))");
  static const QRegularExpression sql_tokens(
      R"((?<comment>--.*|/\*.*?\*/)|(?<value>'[^']*'?|[:$@]\w+|\b\d+(?:\.\d+)?\b))"
      R"(|(?<keyword>\b(?:ADD|ALTER|AND|AS|BY|CASE|CHECK|COLUMN|CONFLICT|CREATE|DEFAULT|DELETE|DO|)"
      R"(ELSE|END|EXISTS|FROM|GROUP|IN|INDEX|INSERT|INTEGER|INTO|IS|JOIN|KEY|LEFT|NOT|NOTHING|NULL|)"
      R"(ON|OR|ORDER|PRIMARY|REAL|REFERENCES|SELECT|SET|STRICT|TABLE|TEXT|THEN|UNIQUE|UPDATE|)"
      R"(VALUES|WHEN|WHERE|WITH)\b))",
      QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
  return sql ? sql_tokens : toml_tokens;
}

}  // namespace

void Highlighter::highlightBlock(const QString& text) {
  for (const QRegularExpressionMatch& token : tokensOf(sql_).globalMatch(text)) {
    QTextCharFormat look;
    if (token.hasCaptured(u"keyword")) {
      look.setFontWeight(QFont::Bold);
    } else {
      look.setForeground(token.hasCaptured(u"comment") ? colours().muted : colours().accent);
    }
    setFormat(static_cast<int>(token.capturedStart()), static_cast<int>(token.capturedLength()),
              look);
  }
}

}  // namespace daybook::console
