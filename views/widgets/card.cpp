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

}  // namespace daybook::console
