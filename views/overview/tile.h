#pragma once

#include "views/widgets/card.h"

namespace daybook::console {

// A figure to read from across the room, with a line about it.
class Tile : public Card {
 public:
  explicit Tile(const QString& caption);

  void setCaption(const QString& caption);
  // An abnormal tone brings its icon.
  void setFigure(const QString& figure, Tone tone = Tone::plain);
  void setRemark(const QString& remark);

 private:
  Label* caption_ = new Label({}, TextStyle::body, Tone::muted);
  Label* figure_ = new Label({}, TextStyle::figure);
  Label* alarm_ = new Label;
  Label* remark_ = new Label({}, TextStyle::body, Tone::muted);
};

}  // namespace daybook::console
