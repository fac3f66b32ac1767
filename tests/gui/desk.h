#pragma once

#include <QApplication>
#include <QTest>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"
#include "views/widgets/prompt.h"
#include "views/window/main_window.h"

namespace daybook::test {

// Ends the test with a failure, from anywhere.
[[noreturn]] void giveUp(const QString& why);
void waitUntil(const std::function<bool()>& condition, const QString& what);

// The tests' shop, where stock may go below zero, with two more types:
//   stock {item}   on `sales`: adds an item
//   payment        on the ordered queue `accounts`: like a sale
// `more` ends site.toml.
Shop deskShop(const std::string& more = {});
std::string stock(const std::string& item);
std::string payment(const std::string& key, const std::string& item, const std::string& price);
// Keys from PREFIX1 up.
std::string sales(const std::string& prefix, int count, const std::string& item = "A");

// The real window on a real engine, worked as a person would: through its menus, keys and buttons.
// Every item model in it runs under QAbstractItemModelTester.
class Desk {
 public:
  enum class Start { welcome, embedded, attached };

  explicit Desk(Start start = Start::embedded, const Shop& shop = deskShop());
  Desk(const Desk&) = delete;
  Desk& operator=(const Desk&) = delete;
  ~Desk();

  console::MainWindow& window() { return *window_; }
  console::LiveSite& site() { return window_->shell()->site(); }
  QString folder() const { return QString::fromStdString(scratch_.path() / "shop"); }
  // Beside the site's folder.
  QString writeFile(const QString& name, const std::string& text) const;
  void awaitSite();
  // A new window, with the preferences of the old.
  void restartWindow();

  // The engine that an attached window finds.
  void startEngine();
  void stopEngine();
  TestClock& clock() { return clock_; }
  template <class Operation>
  auto call(Operation operation) {
    return Client(folder().toStdString()).call(std::move(operation));
  }
  // Returns once nothing more of it can post.
  void submit(const std::string& lines);

  // Clicks the menu's title, then the item once that is enabled. A submenu is "Site ▸ Export".
  void choose(const QString& menu, const QString& item);
  QAction& command(const QString& id);
  // Clicks the visible button, once it is enabled. A dialog's come first.
  void press(const QString& text);
  void type(const QString& text);
  void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  // Presses Tab until this button has the focus.
  void tabTo(const QString& text);
  void turnToTab(const QString& title);
  // The open dialog, once there is one.
  console::Prompt& prompt();

  template <class Widget = QWidget>
  Widget& find(const QString& name) {
    auto* found = window_->findChild<Widget*>(name);
    if (found == nullptr) {
      giveUp("there is nothing named " + name);
    }
    return *found;
  }
  console::TableView& table(const QString& key) { return find<console::TableView>(key); }
  // The texts under a heading, from the top.
  QStringList column(const QString& table, const QString& heading);
  // In the row that has a cell with this text.
  QString cell(const QString& table, const QString& row, const QString& heading);
  void clickRow(const QString& table, const QString& row, Qt::KeyboardModifiers modifiers = {});
  QString banner() { return find("banner").accessibleName(); }
  QString toast() { return find("toast").isVisible() ? find("toast").accessibleName() : QString(); }

 private:
  int rowWith(const QString& table, const QString& text);
  QWidget& front();

  TestFolder scratch_;
  TestClock clock_;
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<console::EngineHost> host_;
  std::unique_ptr<console::Preferences> preferences_;
  std::unique_ptr<console::MainWindow> window_;
};

}  // namespace daybook::test
