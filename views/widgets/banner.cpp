#include "views/widgets/banner.h"

#include <QAccessible>
#include <QPainter>

namespace daybook::console {

Banner::Banner() {
  icon_->setFixedHeight(28);
  QBoxLayout* all = across({icon_, {line_, 1}}, space::near + 2);
  all->setAlignment(icon_, Qt::AlignTop);
  all->setContentsMargins(space::apart + 3, 6, space::near, 6);
  setLayout(all);
}

void Banner::setTone(Tone tone, Icon icon) {
  if (icon == Icon::none) {
    icon = tone >= Tone::warning ? alarmIcon(tone) : Icon::check_circle;
  }
  icon_->setTone(tone, icon);
  if (std::exchange(tone_, tone) != tone) {
    update();
  }
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
  QColor edge = colours().line;
  if (tone_ >= Tone::accent) {
    edge = colours().ink(tone_);
    edge.setAlphaF(0.35F);
  }
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(edge);
  painter.setBrush(colours().wash(tone_));
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), space::radius,
                          space::radius);
}

Notice::Notice() {
  text_->setContentsMargins(0, 6, space::near, 6);
  line().addWidget(text_, 1);
  hide();
}

void Notice::say(const QString& text, Tone tone, Icon icon) {
  constexpr int most_lines = 12;
  const QString shown = text.left(4000).section('\n', 0, most_lines - 1);
  text_->setText(shown.size() < text.size() ? shown + "\n…" : shown);
  setTone(tone, icon);
  show();
  setAccessibleName(shown);
  QAccessibleEvent alert(this, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

}  // namespace daybook::console
