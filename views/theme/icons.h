#pragma once

#include <QIcon>

#include "models/icon.h"

namespace daybook::console {

// Follows the theme, and is sharp at any scale.
QIcon iconFor(Icon icon, Tone tone = Tone::plain);
void drawIcon(QPainter& painter, const QRect& area, Icon icon, const QColor& colour);
// With a badge, if the tone is abnormal.
QIcon applicationIcon(Tone alarm = Tone::plain);

}  // namespace daybook::console
