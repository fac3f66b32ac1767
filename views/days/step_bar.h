#pragma once

#include <array>

#include "views/widgets/card.h"

namespace daybook::console {

// The steps of a close from left to right, joined by lines that darken as it passes.
class StepBar : public Card {
 public:
  StepBar();

  void showSteps(const std::array<Cell, 5>& steps);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::array<Label*, 5> labels_{};
  std::array<bool, 5> reached_{};
};

}  // namespace daybook::console
