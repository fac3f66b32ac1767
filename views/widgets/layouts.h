#pragma once

#include <QBoxLayout>

#include "views/theme/theme.h"

// Layouts that read like the picture: down({across({title, spring, button}), {table, 1}}).
namespace daybook::console {

struct LayoutPart {
  LayoutPart() = default;
  LayoutPart(QWidget* part, int share = 0) : widget(part), stretch(share) {}
  LayoutPart(QLayout* part, int share = 0) : layout(part), stretch(share) {}

  QWidget* widget = nullptr;
  QLayout* layout = nullptr;
  int stretch = 1;
};

// Empty room that grows.
inline const LayoutPart spring;

// These have no margins.
QBoxLayout* across(std::initializer_list<LayoutPart> parts, int gap = space::near);
QBoxLayout* down(std::initializer_list<LayoutPart> parts, int gap = space::apart);

// Cards that share a row by their parts alone, whatever they hold.
QBoxLayout* sideBySide(std::initializer_list<LayoutPart> cards);
// A widget that holds nothing but the layout, for showing and hiding it as one.
QWidget* boxed(QLayout* layout);

}  // namespace daybook::console
