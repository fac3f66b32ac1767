#include "views/days/step_bar.h"

#include <QPainter>

namespace daybook::console {

StepBar::StepBar() : Card(across({})) {
  setObjectName("day-steps");
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  auto* line = static_cast<QBoxLayout*>(layout());
  for (Label*& label : labels_) {
    if (line->count() > 0) {
      line->addStretch();
    }
    label = new Label;
    label->setMinimumHeight(22);
    line->addWidget(label);
  }
}

void StepBar::showSteps(const std::array<Cell, 5>& steps) {
  QStringList texts;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    labels_.at(at)->setFont(fontFor(steps.at(at).strong ? TextStyle::strong : TextStyle::body));
    labels_.at(at)->setCell(steps.at(at));
    reached_.at(at) = steps.at(at).tone != Tone::muted;
    texts << steps.at(at).text;
  }
  setAccessibleName(texts.join(", "));
  update();
}

void StepBar::paintEvent(QPaintEvent* event) {
  Card::paintEvent(event);
  QPainter painter(this);
  for (std::size_t at = 1; at < labels_.size(); ++at) {
    const int left = labels_.at(at - 1)->geometry().right() + space::apart;
    const int right = labels_.at(at)->x() - space::apart;
    painter.fillRect(left, height() / 2 - 1, std::max(0, right - left), 2,
                     reached_.at(at) ? colours().muted : colours().line);
  }
}

}  // namespace daybook::console
