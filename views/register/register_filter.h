#pragma once

#include <set>

#include "engine/protocol/transactions.h"
#include "models/site/live_site.h"
#include "views/widgets/controls.h"

namespace daybook::console {

// The search field, and the days, types and origins that the site has.
class RegisterFilter : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(RegisterFilter)

 public:
  RegisterFilter(LiveSite& site, std::function<void()> changed);

  protocol::ListRegister request() const;
  bool narrows() const { return request() != protocol::ListRegister{}; }
  void focusSearch();

 private:
  void include(QComboBox* field, const QString& value);
  void askForDay();
  void offer(const std::vector<protocol::DayTotals>& totals);

  const LiveSite& site_;
  std::function<void()> changed_;
  QLineEdit* search_ = searchField(tr("Key or any value"));
  QComboBox* day_ = choiceField(tr("Day"));
  QComboBox* type_ = choiceField(tr("Type"));
  QComboBox* origin_ = choiceField(tr("Origin"));
  std::set<std::pair<const QComboBox*, QString>> offered_;
  QTimer* typing_ = afterTyping(this, [this] { changed_(); });
};

}  // namespace daybook::console
