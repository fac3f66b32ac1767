#include "views/help/manual_view.h"

#include <QAbstractTextDocumentLayout>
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

// A command and what it prints are two listings, though nothing stands between them.
bool sameListing(const QTextBlock& one, const QTextBlock& other) {
  const auto language = [](const QTextBlock& block) {
    return block.blockFormat().stringProperty(QTextFormat::BlockCodeLanguage);
  };
  return isCodeBlock(one) && isCodeBlock(other) && language(one) == language(other);
}

void typesetTable(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorder(0);
  format.setBorderCollapse(true);
  format.setCellSpacing(0);
  format.setCellPadding(6);
  format.setTopMargin(space::near);
  format.setBottomMargin(space::apart);
  // Columns are rounded up, so the whole width would bring a scroll bar.
  format.setWidth(QTextLength(QTextLength::PercentageLength, 99));
  table.setFormat(format);
  // After a listing, Qt's reader begins the first cell with an empty line.
  if (const QTextTableCell first = table.cellAt(0, 0);
      first.firstCursorPosition().block().length() == 1 &&
      first.lastPosition() > first.firstPosition()) {
    first.firstCursorPosition().deleteChar();
  }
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
    const int before = verticalScrollBar()->value();
    setTextCursor(found);
    // Qt scrolls no further than to bring it to the edge.
    if (const int now = verticalScrollBar()->value(); now != before) {
      verticalScrollBar()->setValue(now + cursorRect().center().y() - viewport()->height() / 2);
    }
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

// A block's own background would leave stripes between the lines, and has no padding.
void ManualView::paintEvent(QPaintEvent* event) {
  QPainter painter(viewport());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(0, -verticalScrollBar()->value());
  painter.setPen(Qt::NoPen);
  painter.setBrush(colours().canvas);
  QRectF listing;
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    if (!isCodeBlock(block)) {
      continue;
    }
    listing |= document()->documentLayout()->blockBoundingRect(block);
    if (!sameListing(block, block.next())) {
      painter.drawRoundedRect(
          QRectF(space::margin, listing.top() - space::tight,
                 viewport()->width() - 2 * space::margin, listing.height() + space::wide),
          6, 6);
      listing = {};
    }
  }
  painter.end();
  QTextBrowser::paintEvent(event);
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
  format.setLineHeight(20, QTextBlockFormat::MinimumHeight);
  format.setTopMargin(format.headingLevel() > 1 ? space::margin : 0);
  format.setBottomMargin(block.textList() != nullptr ? space::near : space::apart);
  if (isCodeBlock(block)) {
    // With room for the panel that is painted behind it.
    format.setLineHeight(18, QTextBlockFormat::MinimumHeight);
    format.setTopMargin(sameListing(block.previous(), block) ? 0 : space::wide);
    format.setBottomMargin(sameListing(block, block.next()) ? 0 : space::margin);
    format.setLeftMargin(space::apart);
    format.setRightMargin(space::apart);
    format.setNonBreakableLines(false);
  } else if (cursor.currentTable() != nullptr || block.length() == 1) {
    format.setBottomMargin(0);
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
      format.setProperty(QTextFormat::FontPixelSize, fontFor(TextStyle::code).pixelSize());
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
