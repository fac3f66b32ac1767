#include "views/widgets/card.h"

namespace daybook::console {

Card::Card(QLayout* content) {
  hold(content);
}

Card::Card(const QString& title, LayoutPart content, std::initializer_list<QWidget*> tools)
    : title_(new Label(title, TextStyle::strong)),
      note_(new Label({}, TextStyle::body, Tone::muted)) {
  // As tall as a button, so that the headings of cards line up with tools or without.
  title_->setMinimumHeight(28);
  note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QBoxLayout* heading = across({title_, {note_, 1}});
  for (QWidget* tool : tools) {
    heading->addWidget(tool);
  }
  content.stretch = 1;
  hold(down({heading, content}, space::tight));
}

void Card::hold(QLayout* content) {
  setLook(this, "card");
  content->setContentsMargins(space::apart + 2, space::near, space::apart + 2, space::near);
  setLayout(content);
}

Tile::Tile(const QString& caption) : Card(down({}, 2)) {
  auto* lines = static_cast<QBoxLayout*>(layout());
  lines->addLayout(across({new Label(caption, TextStyle::body, Tone::muted), spring, alarm_}));
  lines->addWidget(figure_);
  lines->addWidget(remark_);
  setAccessibleName(caption);
  lines->setContentsMargins(space::apart + 2, space::near + 2, space::apart + 2, space::near + 2);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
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
