#include "views/definitions/code_editor.h"

#include <QPainter>
#include <QTextBlock>

#include "views/definitions/highlighter.h"
#include "views/theme/icons.h"
#include "views/theme/theme.h"

namespace daybook::console {
namespace {

constexpr int margin_width = 56;

}  // namespace

QString exactText(const QTextDocument& document) {
  return document.toRawText()
      .replace(QChar::ParagraphSeparator, u'\n')
      .replace(QChar::LineSeparator, u'\n');
}

CodeEditor::CodeEditor() {
  setLook(this, "bare");
  setFont(fontFor(TextStyle::code));
  setLineWrapMode(NoWrap);
  setTabChangesFocus(true);
  setViewportMargins(margin_width, 0, 0, 0);
  margin_->installEventFilter(this);
  connect(this, &QPlainTextEdit::updateRequest, margin_, [this] { margin_->update(); });
}

QTextDocument* CodeEditor::newDocument(const QString& path, const QString& text) {
  auto* made = new QTextDocument(this);
  made->setDocumentLayout(new QPlainTextDocumentLayout(made));
  made->setDefaultFont(fontFor(TextStyle::code));
  made->setPlainText(text);
  made->setModified(false);
  (new Highlighter(made, !path.endsWith(".toml", Qt::CaseInsensitive)))->rehighlight();
  return made;
}

void CodeEditor::turnTo(QTextDocument* document) {
  if (document != this->document()) {
    markLines({});
    setDocument(document);
  }
}

void CodeEditor::markLines(const QList<int>& lines) {
  marked_ = lines;
  QList<QTextEdit::ExtraSelection> washes;
  for (const int line : lines) {
    if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid()) {
      QTextEdit::ExtraSelection wash{QTextCursor(block), {}};
      wash.format.setBackground(colours().danger_wash);
      wash.format.setProperty(QTextFormat::FullWidthSelection, true);
      washes << wash;
    }
  }
  setExtraSelections(washes);
  margin_->update();
}

void CodeEditor::goToLine(int line) {
  if (const QTextBlock block = document()->findBlockByNumber(line - 1); block.isValid()) {
    setTextCursor(QTextCursor(block));
    centerCursor();
  }
  setFocus();
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
  if (watched == margin_ && event->type() == QEvent::Paint) {
    paintMargin();
    return true;
  }
  return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  const QRect text = viewport()->geometry();
  margin_->setGeometry(text.left() - margin_width, text.top(), margin_width, text.height());
}

void CodeEditor::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) {
    for (QSyntaxHighlighter* highlighter : findChildren<QSyntaxHighlighter*>()) {
      highlighter->rehighlight();
    }
    markLines(QList(marked_));
  }
}

void CodeEditor::paintMargin() {
  QPainter painter(margin_);
  painter.setFont(fontFor(TextStyle::code));
  for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
    const QRect place = blockBoundingGeometry(block).translated(contentOffset()).toRect();
    if (place.top() > margin_->height()) {
      break;
    }
    const int line = block.blockNumber() + 1;
    const bool marked = marked_.contains(line);
    if (marked) {
      drawIcon(painter, {4, place.top() + 2, 12, 12}, alarmIcon(Tone::danger), colours().danger);
    }
    painter.setPen(marked ? colours().danger : colours().faint);
    painter.drawText(QRect(0, place.top(), margin_width - space::near, place.height()),
                     Qt::AlignRight | Qt::AlignTop, QString::number(line));
  }
}

}  // namespace daybook::console
