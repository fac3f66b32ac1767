#include "views/overview/tile.h"

namespace daybook::console {

Tile::Tile(const QString& caption) : Card(down({}, 2)) {
  auto* lines = static_cast<QBoxLayout*>(layout());
  lines->addLayout(across({caption_, spring, alarm_}));
  lines->addWidget(figure_);
  lines->addWidget(remark_);
  setCaption(caption);
  lines->setContentsMargins(space::apart + 2, space::near + 2, space::apart + 2, space::near + 2);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void Tile::setCaption(const QString& caption) {
  if (caption != caption_->text()) {
    caption_->setText(caption);
    setAccessibleName(caption);
  }
}

void Tile::setFigure(const QString& figure, Tone tone) {
  figure_->setCell({figure, tone});
  alarm_->setTone(tone, tone >= Tone::warning ? alarmIcon(tone) : Icon::none);
}

void Tile::setRemark(const QString& remark) {
  if (remark != remark_->text()) {
    remark_->setText(remark);
    setAccessibleDescription(remark);
  }
}

}  // namespace daybook::console
