#pragma once

#include <QFrame>

#include "views/widgets/label.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

// A surface on a page. Cards are never nested.
class Card : public QFrame {
 public:
  // With no heading.
  explicit Card(QLayout* content);
  // With a heading, which has a muted note beside it and the tools at its right.
  Card(const QString& title, LayoutPart content, std::initializer_list<QWidget*> tools = {});

  Label& title() { return *title_; }
  Label& note() { return *note_; }

 private:
  void hold(QLayout* content);

  Label* title_ = nullptr;
  Label* note_ = nullptr;
};

}  // namespace daybook::console
