#pragma once

#include <QWidget>

#include "models/tables/cell.h"

namespace daybook::console {

// In the middle of the area: the cell's icon if there is room, its text, and its detail as a hint.
void drawPlaceholder(QPainter& painter, const QRect& area, const Cell& shown);

// Says why there is nothing to show, in the place where it would be.
class Placeholder : public QWidget {
 public:
  Placeholder(Icon icon, const QString& headline, const QString& hint = {});

  void say(Icon icon, const QString& headline, const QString& hint = {}, Tone tone = Tone::muted);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Cell shown_;
};

}  // namespace daybook::console
