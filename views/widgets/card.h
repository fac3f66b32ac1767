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

// A figure to read from across the room, with a line about it.
class Tile : public Card {
 public:
  explicit Tile(const QString& caption);

  // An abnormal tone brings its icon.
  void setFigure(const QString& figure, Tone tone = Tone::plain);
  void setRemark(const QString& remark);

 private:
  Label* figure_ = new Label({}, TextStyle::figure);
  Label* alarm_ = new Label;
  Label* remark_ = new Label({}, TextStyle::body, Tone::muted);
};

}  // namespace daybook::console
