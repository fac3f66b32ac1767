#pragma once

#include <QPainter>

// One line of plain text, as every widget of the console draws it.
namespace daybook::console {

enum class Digits { proportional, tabular };

int textWidth(const QFont& font, const QString& text, Digits digits = Digits::proportional);
// With the painter's font and pen, centred vertically. What does not fit ends in an ellipsis.
void drawTextLine(QPainter& painter, const QRect& area, const QString& text,
                  Qt::Alignment alignment = Qt::AlignLeft, Digits digits = Digits::proportional);

// Qt takes a tooltip for HTML if it looks like it. This makes one that shows the text as it is.
QString plainToolTip(const QString& text);
// For menus, buttons and tabs, where a single ampersand marks a shortcut.
QString plainCaption(QString text);

}  // namespace daybook::console
