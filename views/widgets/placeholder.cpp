#include "views/widgets/placeholder.h"

#include <QPainter>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/theme/theme.h"

namespace daybook::console {

void drawPlaceholder(QPainter& painter, const QRect& area, const Cell& shown) {
  const QRect all = area.adjusted(space::wide, 0, -space::wide, 0);
  const int icon_room = shown.icon != Icon::none && all.height() >= 110 ? 34 : 0;
  const int top = (all.height() - icon_room - (shown.detail.isEmpty() ? 20 : 40)) / 2;
  if (icon_room > 0) {
    drawIcon(painter, {all.center().x() - 12, top, 24, 24}, shown.icon,
             shown.tone == Tone::muted ? colours().faint : colours().ink(shown.tone));
  }
  const QRect headline(all.left(), top + icon_room, all.width(), 20);
  painter.setPen(colours().ink(shown.tone));
  painter.setFont(fontFor(shown.detail.isEmpty() ? TextStyle::body : TextStyle::strong));
  drawTextLine(painter, headline, shown.text, Qt::AlignHCenter);
  painter.setPen(colours().muted);
  painter.setFont(fontFor(TextStyle::body));
  painter.drawText(all.adjusted(0, headline.bottom() + 3, 0, 0),
                   Qt::AlignHCenter | Qt::TextWordWrap, shown.detail);
}

Placeholder::Placeholder(Icon icon, const QString& headline, const QString& hint) {
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  say(icon, headline, hint);
}

void Placeholder::say(Icon icon, const QString& headline, const QString& hint, Tone tone) {
  shown_ = {.text = headline, .tone = tone, .icon = icon, .detail = hint};
  setAccessibleName(headline);
  setAccessibleDescription(hint);
  update();
}

void Placeholder::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  drawPlaceholder(painter, rect(), shown_);
}

}  // namespace daybook::console
