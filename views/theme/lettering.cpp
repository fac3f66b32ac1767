#include "views/theme/lettering.h"

#include <QGlyphRun>
#include <QRawFont>
#include <QtMath>

namespace daybook::console {
namespace {

// No line or tooltip has room for more, and a user's value may run to megabytes.
constexpr int most_letters = 1000;

// Latin letters, punctuation and currency signs: one glyph each, left to right.
bool needsNoShaping(QChar letter) {
  const char16_t code = letter.unicode();
  return (code >= 0x20 && code < 0x250) || (code >= 0x2010 && code <= 0x2027) ||
         (code >= 0x20a0 && code <= 0x20bf);
}

struct TabularLine {
  QGlyphRun glyphs;
  qreal width = 0;
};

// Qt 6.4 cannot ask a font for its tabular figures, so each digit is centred in the width of a
// zero.
std::optional<TabularLine> tabularLine(const QFont& font, const QString& text) {
  if (!std::ranges::all_of(text, needsNoShaping)) {
    return std::nullopt;
  }
  const QRawFont face = QRawFont::fromFont(font);
  QList<quint32> glyphs = face.glyphIndexesForString(text + '0');
  if (glyphs.size() != text.size() + 1 || glyphs.contains(0)) {
    return std::nullopt;
  }
  const QList<QPointF> advances = face.advancesForGlyphIndexes(glyphs, QRawFont::UseDesignMetrics);
  glyphs.removeLast();
  TabularLine line;
  QList<QPointF> positions;
  for (qsizetype at = 0; at < text.size(); ++at) {
    const qreal room = (text[at].isDigit() ? advances.last() : advances[at]).x();
    positions.append({line.width + (room - advances[at].x()) / 2, 0});
    line.width += room;
  }
  line.glyphs.setRawFont(face);
  line.glyphs.setGlyphIndexes(glyphs);
  line.glyphs.setPositions(positions);
  return line;
}

QString oneLine(const QString& text) {
  return text.left(most_letters).replace('\n', ' ').replace('\t', ' ');
}

}  // namespace

int textWidth(const QFont& font, const QString& text, Digits digits) {
  const QString shown = oneLine(text);
  const auto line = digits == Digits::tabular ? tabularLine(font, shown) : std::nullopt;
  return qCeil(line ? line->width : QFontMetricsF(font).horizontalAdvance(shown)) + 1;
}

void drawTextLine(QPainter& painter, const QRect& area, const QString& text,
                  Qt::Alignment alignment, Digits digits) {
  const QFontMetricsF metrics(painter.font());
  QString shown = oneLine(text);
  const auto line = digits == Digits::tabular ? tabularLine(painter.font(), shown) : std::nullopt;
  const bool tabular = line && line->width <= area.width();
  if (!tabular) {
    shown = metrics.elidedText(shown, Qt::ElideRight, area.width());
  }
  QPointF start(area.left(), area.top() + qRound((area.height() + metrics.capHeight()) / 2));
  if (alignment.testAnyFlags(Qt::AlignRight | Qt::AlignHCenter)) {
    const qreal spare = area.width() - (tabular ? line->width : metrics.horizontalAdvance(shown));
    start.rx() += alignment.testFlag(Qt::AlignRight) ? spare : spare / 2;
  }
  if (tabular) {
    painter.drawGlyphRun(start, line->glyphs);
  } else {
    painter.drawText(start, shown);
  }
}

QString plainToolTip(const QString& text) {
  if (text.isEmpty()) {
    return {};
  }
  return QString("<p style='white-space:%1'>%2</p>")
      .arg(text.size() < 70 ? "pre" : "pre-wrap", text.left(most_letters).toHtmlEscaped());
}

QString plainCaption(QString text) {
  return text.replace('&', "&&");
}

}  // namespace daybook::console
