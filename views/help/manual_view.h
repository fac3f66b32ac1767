#pragma once

#include <QTextBrowser>

namespace daybook::console {

// A chapter of the manual, set in the console's type and colours. Links lead to chapters and their
// headings, and those to the web open in the desktop's browser.
class ManualView : public QTextBrowser {
 public:
  // Of the text; pictures are scaled down to it.
  static constexpr int measure = 720;

  ManualView();

  // While `sourceChanged` is emitted, `source` still gives the chapter before.
  const QUrl& chapter() const { return chapter_; }

  // Selects the next match, and goes round from the end to the start.
  bool findNext(const QString& text);
  QVariant loadResource(int type, const QUrl& name) override;

 protected:
  void changeEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void typeset();
  void typesetBlock(const QTextBlock& block);
  void typesetText(const QTextBlock& block);

  QUrl chapter_;
};

}  // namespace daybook::console
