#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "views/widgets/layouts.h"

namespace daybook::console {

// Underlined tabs, with room for tools at their right.
class Tabs : public QWidget {
 public:
  explicit Tabs(const QString& name);

  void add(const QString& title, QWidget* content);
  // Shown only while `content` is.
  void addTool(QWidget* content, QWidget* tool);
  void setTitle(QWidget* content, const QString& title);
  void setOffered(QWidget* content, bool offered);
  void turnTo(QWidget* content) { bar_->setCurrentIndex(stack_->indexOf(content)); }

 private:
  QTabBar* bar_ = new QTabBar;
  QStackedWidget* stack_ = new QStackedWidget;
  QBoxLayout* top_ = across({bar_, spring});
};

}  // namespace daybook::console
