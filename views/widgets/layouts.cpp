#include "views/widgets/layouts.h"

#include <QWidget>

namespace daybook::console {
namespace {

QBoxLayout* lineUp(QBoxLayout::Direction direction, std::initializer_list<LayoutPart> parts,
                   int gap) {
  auto* box = new QBoxLayout(direction);
  box->setContentsMargins({});
  box->setSpacing(gap);
  for (const LayoutPart& part : parts) {
    if (part.widget != nullptr) {
      box->addWidget(part.widget, part.stretch);
    } else if (part.layout != nullptr) {
      box->addLayout(part.layout, part.stretch);
    } else {
      box->addStretch(part.stretch);
    }
  }
  return box;
}

}  // namespace

QBoxLayout* across(std::initializer_list<LayoutPart> parts, int gap) {
  return lineUp(QBoxLayout::LeftToRight, parts, gap);
}

QBoxLayout* down(std::initializer_list<LayoutPart> parts, int gap) {
  return lineUp(QBoxLayout::TopToBottom, parts, gap);
}

QBoxLayout* sideBySide(std::initializer_list<LayoutPart> cards) {
  for (const LayoutPart& card : cards) {
    card.widget->setSizePolicy(QSizePolicy::Ignored, card.widget->sizePolicy().verticalPolicy());
  }
  return across(cards, space::apart);
}

QWidget* boxed(QLayout* layout) {
  auto* box = new QWidget;
  box->setLayout(layout);
  return box;
}

}  // namespace daybook::console
