#pragma once

#include <QColor>
#include <QFont>

#include "models/icon.h"

class QWidget;

namespace daybook::console {

// Colours are named for what they mean. A widget that paints itself asks for them each time.
struct Colours {
  QColor canvas;
  QColor surface;
  QColor hover;
  QColor hairline;
  QColor line;
  QColor outline;
  QColor text;
  QColor muted;
  QColor faint;
  QColor accent;
  QColor accent_wash;
  QColor warning;
  QColor warning_wash;
  QColor danger;
  QColor danger_wash;

  QColor ink(Tone tone) const;
  // The background that goes with a tone's ink.
  QColor wash(Tone tone) const;
};

enum class Appearance { system, light, dark };

// Restyles the whole application.
void applyTheme(Appearance appearance);
const Colours& colours();

enum class TextStyle { caption, heading, body, strong, title, figure, code };
QFont fontFor(TextStyle style);

namespace space {
inline constexpr int tight = 4;
inline constexpr int near = 8;
inline constexpr int apart = 12;
inline constexpr int wide = 16;
inline constexpr int margin = 20;
inline constexpr int radius = 8;
inline constexpr int icon = 16;
}  // namespace space

// Picks a widget's rules in the style sheet: "card", "panel", "primary", "danger" or "link".
void setLook(QWidget* widget, const char* look);

// Whether to show that it has the focus, which only someone at the keyboard needs to see.
bool showsFocus(const QWidget& widget);

}  // namespace daybook::console
