#pragma once

#include "models/journal/alarm_table.h"
#include "views/shell/shell.h"

namespace daybook::console {

// Follows the engine's alarms for the banner, the tray and the Journal page, even while the window
// is hidden.
class AlarmWatch : public QObject {
  Q_DECLARE_TR_FUNCTIONS(AlarmWatch)

 public:
  explicit AlarmWatch(Shell& shell);

  AlarmTable& table() { return *table_; }
  // Those that nobody has acknowledged, worst first.
  std::vector<protocol::Alarm> raised() const;
  void acknowledge(std::int64_t id);

 private:
  void askIfDue();
  void take(std::vector<protocol::Alarm> alarms);
  std::vector<Concern> concerns();
  Concern concernOf(const protocol::Alarm& alarm);

  Shell& shell_;
  AlarmTable* table_;
  // The table may be held still; these never are.
  std::optional<std::vector<protocol::Alarm>> alarms_;
  QSet<QString> announced_;
  QTimer idle_;
  bool asking_ = false;
  bool outdated_ = true;
};

}  // namespace daybook::console
