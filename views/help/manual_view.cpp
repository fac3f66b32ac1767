#include "views/help/manual_view.h"

#include <QImageReader>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextList>
#include <QTextTable>

#include "models/help/manual.h"
#include "views/theme/theme.h"

namespace daybook::console {
namespace {

bool isCodeBlock(const QTextBlock& block) {
  return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void typesetTable(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorder(0);
  format.setBorderCollapse(true);
  format.setCellSpacing(0);
  format.setCellPadding(6);
  format.setBottomMargin(space::apart);
  format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
  table.setFormat(format);
  for (int row = 0; row < table.rows(); ++row) {
    for (int column = 0; column < table.columns(); ++column) {
      QTextTableCell cell = table.cellAt(row, column);
      QTextTableCellFormat ruled = cell.format().toTableCellFormat();
      ruled.setBottomBorder(1);
      ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
      ruled.setBottomBorderBrush(row == 0 ? colours().outline : colours().line);
      cell.setFormat(ruled);
    }
  }
}

}  // namespace

ManualView::ManualView() {
  setLook(this, "bare");
  setOpenExternalLinks(true);
  document()->setDocumentMargin(space::margin);
  document()->setIndentWidth(24);
  // Markdown gives headings no anchors, so the browser has not found this one by itself.
  connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
    chapter_ = url.adjusted(QUrl::RemoveFragment);
    typeset();
    scrollToAnchor(url.fragment());
    // A heading does not touch the edge.
    verticalScrollBar()->setValue(verticalScrollBar()->value() - space::near);
  });
}

bool ManualView::findNext(const QString& text) {
  QTextCursor found = document()->find(text, textCursor());
  found = found.isNull() ? document()->find(text) : found;
  if (!found.isNull()) {
    setTextCursor(found);
  }
  return !found.isNull();
}

QVariant ManualView::loadResource(int type, const QUrl& name) {
  if (type != QTextDocument::ImageResource) {
    return QTextBrowser::loadResource(type, name);
  }
  QImageReader reader(manual::fileOf(document()->baseUrl().resolved(name)));
  const QSize size = reader.size();
  reader.setScaledSize(size * std::min(1.0, measure / static_cast<double>(size.width())) *
                       devicePixelRatio());
  QImage picture = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
  if (!picture.isNull()) {
    // A picture of the console would otherwise run into the page.
    QPainter painter(&picture);
    painter.setPen(colours().outline);
    painter.drawRect(picture.rect().adjusted(0, 0, -1, -1));
  }
  picture.setDevicePixelRatio(devicePixelRatio());
  return picture;
}

void ManualView::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) {
    typeset();
  }
}

void ManualView::typeset() {
  QTextCursor edit(document());
  edit.beginEditBlock();
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    typesetBlock(block);
    typesetText(block);
  }
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) {
      typesetTable(*table);
    }
  }
  edit.endEditBlock();
}

void ManualView::typesetBlock(const QTextBlock& block) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  const bool packed = cursor.currentTable() != nullptr || block.length() == 1 ||
                      (isCodeBlock(block) && isCodeBlock(block.next()));
  format.setLineHeight(20, QTextBlockFormat::MinimumHeight);
  format.setTopMargin(format.headingLevel() > 1 ? space::margin : 0);
  format.setBottomMargin(block.textList() != nullptr ? space::near : space::apart);
  if (packed) {
    format.setBottomMargin(0);
  }
  if (isCodeBlock(block)) {
    format.setBackground(colours().canvas);
    format.setNonBreakableLines(false);
  }
  cursor.setBlockFormat(format);
}

void ManualView::typesetText(const QTextBlock& block) {
  const int level = block.blockFormat().headingLevel();
  for (const QTextLayout::FormatRange& run : block.textFormats()) {
    QTextCharFormat format = run.format;
    if (level > 0) {
      const std::array styles{TextStyle::figure, TextStyle::title, TextStyle::strong};
      format.clearProperty(QTextFormat::FontSizeAdjustment);
      format.setFont(fontFor(styles.at(static_cast<std::size_t>(std::min(level, 3) - 1))));
      if (run.start == 0) {
        format.setAnchor(true);
        format.setAnchorNames({manual::anchorOf(block.text())});
      }
    } else if (isCodeBlock(block) || format.fontFixedPitch()) {
      format.clearProperty(QTextFormat::FontPointSize);
      format.setFontFamilies(fontFor(TextStyle::code).families());
      format.setProperty(QTextFormat::FontPixelSize, 12);
    }
    // A link into the source tree has nowhere to go from here.
    const QUrl target = chapter_.resolved(format.anchorHref());
    if (target.scheme() == "qrc" && !manual::has(target)) {
      format.setAnchor(false);
      format.clearProperty(QTextFormat::AnchorHref);
      format.clearForeground();
    } else if (!format.anchorHref().isEmpty()) {
      format.setForeground(colours().accent);
    }
    format.setFontUnderline(false);
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + run.start);
    cursor.setPosition(cursor.position() + run.length, QTextCursor::KeepAnchor);
    cursor.setCharFormat(format);
  }
}

}  // namespace daybook::console
