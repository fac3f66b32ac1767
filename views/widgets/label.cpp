#include "views/widgets/label.h"

#include <QHelpEvent>
#include <QToolTip>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"

namespace daybook::console {

Label::Label(const QString& text, TextStyle style, Tone tone) : tone_(tone) {
  setTextFormat(Qt::PlainText);
  setFont(fontFor(style));
  setText(text);
}

void Label::setTone(Tone tone, Icon icon) {
  if (tone != tone_ || icon != icon_) {
    tone_ = tone;
    icon_ = icon;
    updateGeometry();
    update();
  }
}

void Label::setCell(const Cell& cell) {
  setText(cell.text);
  setTone(cell.tone, cell.icon);
}

int Label::iconRoom() const {
  return icon_ == Icon::none ? 0 : space::icon + (text().isEmpty() ? 0 : 6);
}

QSize Label::sizeHint() const {
  return {iconRoom() + textWidth(font(), text()), std::max(fontMetrics().height(), space::icon)};
}

QSize Label::minimumSizeHint() const {
  return {iconRoom(), sizeHint().height()};
}

bool Label::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
    QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainToolTip(text()), this);
    return true;
  }
  return QLabel::event(event);
}

void Label::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const QColor ink = colours().ink(tone_);
  drawIcon(painter, {0, (height() - space::icon) / 2, space::icon, space::icon}, icon_, ink);
  painter.setPen(ink);
  drawTextLine(painter, rect().adjusted(iconRoom(), 0, 0, 0), text(), alignment());
}

Paragraph::Paragraph(const QString& text, Tone tone) : tone_(tone) {
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  // Otherwise one long word would widen the window.
  setMinimumWidth(1);
  setText(text);
}

void Paragraph::paintEvent(QPaintEvent* event) {
  if (const QColor ink = colours().ink(tone_); palette().color(foregroundRole()) != ink) {
    QPalette inked = palette();
    inked.setColor(foregroundRole(), ink);
    inked.setColor(QPalette::Text, ink);
    setPalette(inked);
  }
  QLabel::paintEvent(event);
}

}  // namespace daybook::console
