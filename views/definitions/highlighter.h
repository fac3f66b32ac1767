#pragma once

#include <QSyntaxHighlighter>

namespace daybook::console {

// Sets TOML or SQL in the theme's quiet colours. Red and amber are left for errors.
class Highlighter : public QSyntaxHighlighter {
 public:
  Highlighter(QTextDocument* document, bool sql) : QSyntaxHighlighter(document), sql_(sql) {}

 protected:
  void highlightBlock(const QString& text) override;

 private:
  bool sql_;
};

}  // namespace daybook::console
