#pragma once

#include <QPushButton>

#include "models/concerns.h"
#include "views/widgets/banner.h"

namespace daybook::console {

class Shell;

// The worst thing about the site, above every page. It keeps its place when all is well, so that
// the page never jumps.
class ConcernBanner : public Banner {
  Q_DECLARE_TR_FUNCTIONS(ConcernBanner)

 public:
  explicit ConcernBanner(Shell& shell);

  // The worst first.
  void showConcerns(std::vector<Concern> concerns);

 private:
  QAction* addInspectCommand();
  Concern allWell() const;
  Concern outOfReach();
  void listOthers();

  Shell& shell_;
  // Never empty once shown.
  std::vector<Concern> concerns_;
  Label* subject_ = new Label({}, TextStyle::strong);
  Label* predicate_ = new Label;
  QPushButton* inspect_;
  QPushButton* others_;
  QPushButton* remedy_;
};

}  // namespace daybook::console
