#pragma once

#include <QPlainTextEdit>

namespace daybook::console {

// A plain editor with line numbers, which marks the lines that have errors.
class CodeEditor : public QPlainTextEdit {
 public:
  CodeEditor();

  // Each file has a document of its own, and so keeps its history of undo.
  QTextDocument* newDocument(const QString& path, const QString& text);
  void turnTo(QTextDocument* document);
  // Lines count from 1.
  void markLines(const QList<int>& lines);
  void goToLine(int line);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void changeEvent(QEvent* event) override;

 private:
  void paintMargin();

  QWidget* margin_ = new QWidget(this);
  QList<int> marked_;
};

// Unlike toPlainText, it leaves no-break spaces as they are.
QString exactText(const QTextDocument& document);

}  // namespace daybook::console
