#pragma once

#include "models/days/day_tables.h"
#include "views/shell/shell.h"
#include "views/widgets/card.h"

namespace daybook::console {

// The targets of a close on their timeline, with the commands that decide on one.
class TargetCard : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(TargetCard)

 public:
  explicit TargetCard(Shell& shell);

  void showDay(const protocol::DayInfo& day);

 private:
  // The selected target or, with no selection, the first of which this can be said. Null if none.
  const protocol::TargetInfo* subjectOf(protocol::TargetDecision decision) const;
  QAction* addDecision(protocol::TargetDecision decision, Command command, const QString& question,
                       const QString& consequence);

  Shell& shell_;
  TargetTable* targets_;
  TableView* view_;
  QWidget* tools_ = nullptr;
  Card* card_ = nullptr;
};

}  // namespace daybook::console
