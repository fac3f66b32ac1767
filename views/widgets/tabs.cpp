#include "views/widgets/tabs.h"

#include "views/theme/lettering.h"

namespace daybook::console {

Tabs::Tabs(const QString& name) {
  bar_->setAccessibleName(name);
  bar_->setDrawBase(false);
  bar_->setExpanding(false);
  bar_->setUsesScrollButtons(false);
  bar_->setFont(fontFor(TextStyle::strong));
  // As tall as a button, so that the tabs stay put when their tools come and go.
  top_->addStrut(28);
  setLayout(down({top_, {stack_, 1}}, space::tight));
  connect(bar_, &QTabBar::currentChanged, stack_, &QStackedWidget::setCurrentIndex);
}

void Tabs::add(const QString& title, QWidget* content) {
  stack_->addWidget(content);
  bar_->addTab(plainCaption(title));
}

void Tabs::addTool(QWidget* content, QWidget* tool) {
  top_->addWidget(tool);
  const auto follow = [this, content, tool] {
    tool->setVisible(stack_->currentWidget() == content);
  };
  connect(stack_, &QStackedWidget::currentChanged, tool, follow);
  follow();
}

void Tabs::setOffered(QWidget* content, bool offered) {
  // Qt 6.4 asks for no room for the tab, and a second call makes it forget to lay it out.
  if (const int index = stack_->indexOf(content); bar_->isTabVisible(index) != offered) {
    bar_->setTabVisible(index, offered);
    bar_->setTabText(index, bar_->tabText(index));
  }
}

void Tabs::setTitle(QWidget* content, const QString& title) {
  const int index = stack_->indexOf(content);
  if (const QString caption = plainCaption(title); caption != bar_->tabText(index)) {
    bar_->setTabText(index, caption);
  }
}

}  // namespace daybook::console
