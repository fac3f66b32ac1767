#include "tests/gui/desk.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QTabBar>

#include "app/console/local_host.h"
#include "engine/protocol/transactions.h"
#include "engine/site/engine.h"

namespace daybook::test {
namespace {

QAction* itemOf(const QWidget& menu, const QString& text) {
  for (QAction* item : menu.actions()) {
    if (item->isVisible() && item->text().remove('&') == text) {
      return item;
    }
  }
  giveUp("there is no menu item " + text);
}

}  // namespace

Shop deskShop(const std::string& more) {
  return {.more = R"(
[queue.accounts]
order = "ordered"
[type.payment]
queue = "accounts"
program = "post"
amount = ":quantity * :price"
fields = { item = "text", quantity = "integer", price = "money" }
[type.stock]
queue = "sales"
program = "stock"
fields = { item = "text" }
[program.stock]
sql = "stock.sql"
)" + more,
          .extra = {{"stock.sql", "INSERT INTO item VALUES (:item, 100, 0);"}, {"post.sql", R"(
SELECT refuse('There is no item ' || :item) WHERE NOT EXISTS (SELECT 1 FROM item WHERE code = :item);
UPDATE item SET on_hand = on_hand - :quantity, sales = sales + :quantity * :price WHERE code = :item;
)"}}};
}

void giveUp(const QString& why) {
  QTest::qFail(qPrintable(why), __FILE__, __LINE__);
  throw std::runtime_error(why.toStdString());
}

void waitUntil(const std::function<bool()>& condition, const QString& what) {
  if (!QTest::qWaitFor(condition, 30'000)) {
    giveUp("waited in vain for " + what);
  }
}

std::string stock(const std::string& item) {
  return fmt::format(R"({{"type":"stock","key":"{0}","data":{{"item":"{0}"}}}}{1})", item, '\n');
}

std::string payment(const std::string& key, const std::string& item, const std::string& price) {
  return fmt::format(
      R"({{"type":"payment","key":"{}","data":{{"item":"{}","quantity":1,"price":"{}"}}}}{})", key,
      item, price, '\n');
}

std::string sales(const std::string& prefix, int count, const std::string& item) {
  std::string lines;
  for (int number = 1; number <= count; ++number) {
    lines += sale(prefix + std::to_string(number), item);
  }
  return lines;
}

Desk::Desk(Start start, const Shop& shop) : host_(console::makeLocalHost()) {
  for (const auto& [name, text] : shop.files()) {
    scratch_.write("shop/" + name, text);
  }
  if (start == Start::attached) {
    startEngine();
    call(protocol::Apply{});
  }
  restartWindow();
  if (start != Start::welcome) {
    window_->openSite(folder());
    awaitSite();
  }
}

Desk::~Desk() = default;

QString Desk::writeFile(const QString& name, const std::string& text) const {
  scratch_.write(name.toStdString(), text);
  return QString::fromStdString(scratch_.path() / name.toStdString());
}

void Desk::restartWindow() {
  window_.reset();
  preferences_.reset();
  preferences_ = std::make_unique<console::Preferences>(folder() + ".ini");
  window_ = std::make_unique<console::MainWindow>(*host_, *preferences_);
  window_->resize(1280, 720);
  window_->show();
  front();
}

void Desk::awaitSite() {
  waitUntil([this] { return window_->shell() != nullptr; }, "the site to open");
  for (auto* model : window_->findChildren<console::TableModel*>()) {
    new QAbstractItemModelTester(model, model);
  }
}

void Desk::startEngine() {
  engine_ =
      Engine::tryStart({.folder = folder().toStdString(), .may_create = true, .clock = &clock_});
}

void Desk::stopEngine() {
  engine_.reset();
}

void Desk::submit(const std::string& lines) {
  call(protocol::Submit{.body = lines});
  call(protocol::Drain{});
}

// The dialog, or else the window, made active as a window manager would.
QWidget& Desk::front() {
  QWidget* top = QApplication::activeModalWidget();
  top = top != nullptr ? top : window_.get();
  top->activateWindow();
  waitUntil([top] { return QApplication::activeWindow() == top; }, "the window to be active");
  return *top;
}

void Desk::choose(const QString& menu, const QString& item) {
  QMenuBar* bar = window_->menuBar();
  const QStringList path = menu.split(" ▸ ");
  QList<QAction*> titles{itemOf(*bar, path.first())};
  for (const QString& submenu : path.mid(1)) {
    titles << itemOf(*titles.last()->menu(), submenu);
  }
  QAction* wanted = itemOf(*titles.last()->menu(), item);
  waitUntil([wanted] { return wanted->isEnabled(); }, item + " to be enabled");
  QTest::mouseClick(bar, Qt::LeftButton, {}, bar->actionGeometry(titles.first()).center());
  for (qsizetype at = 0; at < titles.size(); ++at) {
    QMenu* items = titles[at]->menu();
    waitUntil([items] { return items->isVisible(); }, "the menu " + menu);
    QTest::mouseClick(items, Qt::LeftButton, {},
                      items->actionGeometry(titles.value(at + 1, wanted)).center());
  }
}

QAction& Desk::command(const QString& id) {
  return find<QAction>(id);
}

void Desk::press(const QString& text) {
  QAbstractButton* wanted = nullptr;
  waitUntil(
      [&] {
        for (auto* button : front().findChildren<QAbstractButton*>()) {
          if (button->isVisible() && button->isEnabled() && button->text() == text) {
            wanted = button;
          }
        }
        return wanted != nullptr;
      },
      "the button " + text);
  QTest::mouseClick(wanted, Qt::LeftButton);
}

void Desk::type(const QString& text) {
  QTest::keyClicks(front().focusWidget(), text);
}

void Desk::key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QTest::keyClick(front().windowHandle(), key, modifiers);
}

void Desk::tabTo(const QString& text) {
  waitUntil(
      [&] {
        const auto* focused = qobject_cast<QAbstractButton*>(front().focusWidget());
        const bool there = focused != nullptr && focused->text() == text;
        if (!there) {
          key(Qt::Key_Tab);
        }
        return there;
      },
      "Tab to reach " + text);
}

void Desk::turnToTab(const QString& title) {
  for (auto* bar : window_->findChildren<QTabBar*>()) {
    for (int tab = 0; bar->isVisible() && tab < bar->count(); ++tab) {
      if (bar->tabText(tab).startsWith(title)) {
        QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        return;
      }
    }
  }
  giveUp("there is no tab " + title);
}

console::Prompt& Desk::prompt() {
  waitUntil([] { return QApplication::activeModalWidget() != nullptr; }, "a dialog");
  return dynamic_cast<console::Prompt&>(front());
}

QStringList Desk::column(const QString& table, const QString& heading) {
  const QAbstractItemModel& model = *this->table(table).model();
  QStringList texts;
  for (int place = 0; place < model.columnCount(); ++place) {
    for (int row = 0; model.headerData(place, Qt::Horizontal) == heading && row < model.rowCount();
         ++row) {
      texts << model.index(row, place).data().toString();
    }
  }
  return texts;
}

int Desk::rowWith(const QString& table, const QString& text) {
  const QAbstractItemModel& model = *this->table(table).model();
  for (int row = 0; row < model.rowCount(); ++row) {
    for (int place = 0; place < model.columnCount(); ++place) {
      if (model.index(row, place).data() == text) {
        return row;
      }
    }
  }
  return -1;
}

QString Desk::cell(const QString& table, const QString& row, const QString& heading) {
  return column(table, heading).value(rowWith(table, row));
}

void Desk::clickRow(const QString& table, const QString& row, Qt::KeyboardModifiers modifiers) {
  console::TableView& view = this->table(table);
  waitUntil([&] { return view.isVisible() && rowWith(table, row) >= 0; }, "the row " + row);
  const QModelIndex first = view.model()->index(rowWith(table, row), 0);
  view.scrollTo(first);
  QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(first).center());
  QCoreApplication::processEvents();
}

}  // namespace daybook::test
