#pragma once

#include <QFrame>

#include "views/widgets/label.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

// A strip in the wash of a tone, which starts with that tone's icon.
class Banner : public QFrame {
 public:
  Banner();

  // With no icon named, it takes the one that goes with the tone.
  void setTone(Tone tone, Icon icon = Icon::none);
  // What follows the icon.
  QBoxLayout& line() { return *line_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Tone tone_ = Tone::plain;
  Label* icon_ = new Label;
  QBoxLayout* line_ = across({});
};

// An error or a result, in the place where it arose. It is hidden while it has nothing to say.
class Notice : public Banner {
 public:
  Notice();

  void say(const QString& text, Tone tone, Icon icon = Icon::none);
  QString text() const { return isHidden() ? QString() : text_->text(); }

 private:
  Paragraph* text_ = new Paragraph;
};

}  // namespace daybook::console
