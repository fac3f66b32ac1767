#include "views/shell/page.h"

#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/widgets/card.h"

namespace daybook::console {

PageButton::PageButton(const QString& name, Icon icon) : symbol_(icon) {
  setText(name);
  setCheckable(true);
  setAutoExclusive(true);
  // The sidebar is one stop for Tab, at the page in front.
  setFocusPolicy(Qt::NoFocus);
  connect(this, &QAbstractButton::toggled, this,
          [this](bool checked) { setFocusPolicy(checked ? Qt::TabFocus : Qt::NoFocus); });
  setAttribute(Qt::WA_Hover);
}

void PageButton::setBadge(const QString& text, Tone tone) {
  if (text != badge_ || tone != badge_tone_) {
    badge_ = text;
    badge_tone_ = tone;
    setAccessibleDescription(text);
    update();
  }
}

void PageButton::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  if (isChecked() || underMouse() || hasFocus()) {
    painter.setPen(showsFocus(*this) ? QPen(colours().accent) : QPen(Qt::NoPen));
    painter.setBrush(isChecked() ? colours().accent_wash : colours().hover);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  }
  QRect rest = rect().adjusted(36, 0, -space::near, 0);
  if (!badge_.isEmpty()) {
    painter.setFont(fontFor(TextStyle::heading));
    const int pill_width = std::max(20, textWidth(painter.font(), badge_) + space::apart);
    const QRect pill(rest.right() - pill_width + 1, (height() - 18) / 2, pill_width, 18);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().ink(badge_tone_));
    painter.drawRoundedRect(pill, 9, 9);
    painter.setPen(colours().surface);
    drawTextLine(painter, pill, badge_, Qt::AlignHCenter);
    rest.setRight(pill.left() - space::tight);
  }
  const QColor ink = isChecked() ? colours().accent : colours().text;
  drawIcon(painter, {10, (height() - space::icon) / 2, space::icon, space::icon}, symbol_, ink);
  painter.setFont(fontFor(isChecked() ? TextStyle::strong : TextStyle::body));
  painter.setPen(ink);
  drawTextLine(painter, rest, text());
}

Page::Page(PageId id, const QString& name, Icon icon)
    : id_(id), button_(new PageButton(name, icon)), title_(new Label(name, TextStyle::title)) {
  setAccessibleName(name);
  subtitle_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  // Sets the subtitle on the title's baseline.
  QBoxLayout* lowered = across({subtitle_});
  lowered->setContentsMargins(space::tight, space::tight, 0, 0);
  header_ = boxed(across({title_, {lowered, 1}}));
}

void Page::setContent(QLayout* content, QWidget* vacancy) {
  content_ = boxed(content);
  vacancy_ = new Card(down({vacancy}));
  setLayout(down({content_, vacancy_}));
  setVacant(false);
}

void Page::setVacant(bool vacant) {
  QWidget* going = vacant ? content_ : vacancy_;
  (vacant ? vacancy_ : content_)->show();
  // Qt would pass the focus on to whatever is next, off the page.
  if (going->isAncestorOf(window()->focusWidget())) {
    (vacant ? vacancy_ : this)->setFocus();
  }
  going->hide();
}

}  // namespace daybook::console
