#pragma once

#include <QPushButton>

#include "models/site/preferences.h"
#include "models/tables/sheet.h"
#include "views/widgets/banner.h"

namespace daybook::console {

// What the window shows while no site is open.
class WelcomePage : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(WelcomePage)

 public:
  struct Requests {
    std::function<void(const QString& folder)> open;
    std::function<void()> cancel;
  };

  WelcomePage(Preferences& preferences, Requests requests);

  // A way to begin, as a large button with the command's summary.
  void addStart(QAction* command);
  void remember(const QString& name, const QString& folder);

  void showChoices();
  void showOpening(const QString& text);
  void showFailure(const QString& why);

 private:
  void listRecent();

  Preferences& preferences_;
  QBoxLayout* starts_ = across({}, space::apart);
  SheetModel* recent_ = new SheetModel(this);
  Notice* notice_ = new Notice;
  QPushButton* cancel_;
};

}  // namespace daybook::console
