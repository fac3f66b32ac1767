#pragma once

#include "models/days/day_words.h"
#include "views/shell/shell.h"

namespace daybook::console {

// The commands that end a day. They all act on the oldest day that is not complete, which this
// follows on every page.
class DayControls : public QObject {
  Q_OBJECT

 public:
  explicit DayControls(Shell& shell);

  // Nothing until the engine has answered.
  const std::optional<protocol::DayInfo>& next() const { return next_; }
  // The latest check of that day in this window, or null.
  const protocol::CheckResult* checkOf(Date date) const;

  // Whether a check, or anything that begins with one, is awaiting its answer.
  bool isBusy() const { return !busy_.isEmpty(); }

  QAction* check() const { return check_; }
  QAction* end() const { return end_; }
  QAction* force() const { return force_; }
  QAction* stopWaiting() const { return stop_waiting_; }

 Q_SIGNALS:
  void changed();

 private:
  void addCommands();
  void take(protocol::DayInfo day);
  QString obstacleToEnding() const;
  void showDay(Date date);
  void runChecks();
  void askToEnd();
  void askToForce();
  void endNow(const protocol::EndDay& request);
  void askToStopWaiting();
  void askToCatchUp();
  // Disables the commands that start something until `work` is over.
  template <class Work, class Done>
  void busyWith(const QString& activity, const QString& failure, Work work, Done done);

  Shell& shell_;
  std::optional<protocol::DayInfo> next_;
  std::optional<protocol::CheckResult> checked_;
  QString busy_;
  QAction* check_ = nullptr;
  QAction* end_ = nullptr;
  QAction* force_ = nullptr;
  QAction* stop_waiting_ = nullptr;
};

}  // namespace daybook::console
