#include <QApplication>
#include <QHeaderView>
#include <QMenuBar>
#include <QPlainTextEdit>

#include "engine/protocol/dispatch.h"
#include "tests/gui/desk.h"

namespace daybook::test {

class WindowTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void looksStaleWhileTheEngineIsAwayAndReconnects() {
    Desk desk(Desk::Start::attached);
    QVERIFY(desk.find<QLabel>("connection").text().startsWith("Live · attached"));
    desk.stopEngine();
    QTRY_VERIFY(desk.banner().startsWith("The engine has been out of reach since"));
    QVERIFY(desk.find("veil").isVisible());
    QVERIFY(!desk.command("monitors.cancel_all").isEnabled());
    QCOMPARE(desk.command("transactions.submit").statusTip(), "The engine is out of reach");

    desk.startEngine();
    desk.submit(sale("S-1"));
    QTRY_COMPARE(desk.cell("overview-totals", "sale", "Posted"), "1");
    QVERIFY(desk.banner().startsWith("All is well"));
    QVERIFY(!desk.find("veil").isVisible());
  }

  void takesOverFromAnEngineThatHasGone() {
    Desk desk(Desk::Start::attached);
    desk.submit(sale("S-1"));
    desk.stopEngine();
    desk.press("Run It in This Window");
    QCoreApplication::processEvents();
    desk.awaitSite();
    QCOMPARE(desk.find<QLabel>("connection").text(), "Live · engine in this window");
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.posted, 1);
  }

  void asksBeforeStoppingItsOwnEngine() {
    Desk desk;
    desk.window().close();
    QCOMPARE(desk.prompt().windowTitle(), "Stop the engine?");
    desk.key(Qt::Key_Return);
    QVERIFY(desk.window().isVisible());
    QVERIFY(answers(desk));

    desk.choose("Site", "Quit");
    desk.press("Stop Engine");
    QTRY_VERIFY(!desk.window().isVisible());
    QTRY_VERIFY(!answers(desk));
  }

  void closesWithoutAQuestionWhenAttached() {
    Desk desk(Desk::Start::attached);
    QVERIFY(desk.window().close());
    QVERIFY(answers(desk));
  }

  void asksBeforeDroppingEditsToTheDefinitions() {
    Desk desk(Desk::Start::attached);
    desk.press("Definitions");
    auto& editor = desk.find<QPlainTextEdit>("definition-editor");
    QTRY_VERIFY(!editor.isReadOnly());
    QTest::keyClicks(&editor, "#");
    QVERIFY(!desk.window().close());
    QCOMPARE(desk.prompt().windowTitle(), "Drop your edits?");
    desk.press("Drop Edits");
    QTRY_VERIFY(!desk.window().isVisible());
  }

  void theFocusFollowsThePageEvenThroughAnEmptyOne() {
    Desk desk;
    desk.choose("View", "Branches");
    QTRY_VERIFY(!desk.table("links").isVisible());
    QVERIFY(dynamic_cast<console::PageButton*>(desk.window().focusWidget()) == nullptr);
    desk.key(Qt::Key_2, Qt::ControlModifier);
    QVERIFY(desk.table("monitors").hasFocus());

    desk.tabTo("Monitors");
    desk.key(Qt::Key_Down);
    QVERIFY(desk.table("days").isVisible());
    desk.key(Qt::Key_5, Qt::ControlModifier);
    QVERIFY(desk.table("register").hasFocus());
  }

  void welcomeCreatesASiteAndListsItAfterwards() {
    Desk desk(Desk::Start::welcome);
    QCOMPARE(menus(desk), QStringList({"&Site", "&View", "&Help"}));
    desk.press("New Site…");
    desk.prompt();
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.type(desk.folder() + "-new");
    desk.key(Qt::Key_Return);
    desk.awaitSite();
    QVERIFY(menus(desk).contains("&Monitors"));

    desk.restartWindow();
    desk.clickRow("recent", QFileInfo(desk.folder() + "-new").canonicalFilePath());
    desk.awaitSite();
    QVERIFY(!desk.site().info().types.empty());
  }

  void welcomeSaysWhyAFolderIsNoSiteAndLeavesItAlone() {
    Desk desk(Desk::Start::welcome);
    const QString empty = desk.folder() + "/empty";
    QDir().mkpath(empty);
    desk.window().openSite(empty);
    QTRY_VERIFY(desk.find("opening").accessibleName().startsWith("The site was not opened"));
    QVERIFY(desk.find("opening").accessibleName().endsWith("New Site makes one"));
    QVERIFY(QDir(empty).isEmpty());
  }

  void welcomeNamesTheLineOfABadDefinition() {
    Desk desk(Desk::Start::welcome, deskShop("colour = 1"));
    desk.window().openSite(desk.folder());
    QTRY_VERIFY(desk.find("opening").accessibleName().contains(
        QRegularExpression("site.toml.*[0-9].*colour")));
  }

  void theDemosTroubleCanBeMended() {
    Desk desk(Desk::Start::welcome);
    desk.press("Try the Demo");
    desk.awaitSite();
    QTRY_VERIFY(desk.column("overview-monitors", "State").contains("Blocked"));
    desk.press("Inspect");
    desk.press("Discard…");
    desk.prompt();
    desk.type("a test payment");
    desk.press("Discard");
    QTRY_VERIFY(desk.banner().startsWith("deliveries is stopped"));
    desk.press("Initiate");
    QTRY_VERIFY(desk.banner().startsWith("sales has"));
    QTRY_COMPARE(desk.cell("monitors", "deliveries", "Depth"), "0");
    desk.press("Inspect");
    QTRY_COMPARE(desk.column("causes", "Type"), QStringList{"sale"});
    desk.press("Dry Run All");
    QTRY_VERIFY(desk.toast().startsWith("3 of 3 would post now."));
    desk.press("Retry All…");
    desk.prompt();
    desk.press("Retry");
    QTRY_COMPARE(desk.site().status().totals.stuck, 0);

    const QString folder = QString::fromStdString(desk.site().place().folder);
    desk.choose("Site", "Close Site");
    desk.press("End Demo");
    QTRY_VERIFY(!QFileInfo::exists(folder));
  }

  void theDemosTroubleCanBeMendedFromTheKeyboard() {
    Desk desk(Desk::Start::welcome);
    desk.window().openDemo();
    desk.awaitSite();
    QTRY_VERIFY(desk.banner().startsWith("accounts is blocked"));
    desk.key(Qt::Key_F4);
    QTRY_COMPARE(desk.column("stuck", "Why"), QStringList{"There is no account 999"});
    desk.tabTo("Discard…");
    desk.key(Qt::Key_Space);
    desk.prompt();
    desk.type("a test payment");
    desk.tabTo("Discard");
    desk.key(Qt::Key_Return);
    QTRY_VERIFY(desk.banner().startsWith("deliveries is stopped"));
    desk.key(Qt::Key_F4);
    desk.key(Qt::Key_I, Qt::ControlModifier);
    QTRY_VERIFY(desk.banner().startsWith("sales has"));
    QTRY_COMPARE(desk.cell("monitors", "deliveries", "Depth"), "0");
    desk.key(Qt::Key_F4);
    QTRY_COMPARE(desk.column("stuck", "Key").size(), 3);
    desk.tabTo("Retry All…");
    desk.key(Qt::Key_Space);
    desk.prompt();
    desk.tabTo("Retry");
    desk.key(Qt::Key_Return);
    QTRY_COMPARE(desk.site().status().totals.stuck, 0);
  }

  void theRateOnTheOverviewCountsTransactionsAlone() {
    Desk desk(
        Desk::Start::attached,
        deskShop(
            "[program.out]\nfile = 'out.txt'\n[event.ping]\nadapters = [{ program = 'out' }]"));
    for (int sent = 0; sent < 20; ++sent) {
      desk.call(protocol::SendTestEvent{"ping", "{}"});
    }
    const QString events = "IBEV.UNORDERED.DISPATCH.QUEUE";
    QTRY_VERIFY(desk.cell("overview-monitors", events, "Out /s") != "0");
    QCOMPARE(desk.cell("overview-monitors", events, "State"), "Working");
    QCOMPARE(desk.find("posted-today").accessibleDescription(), "£0.00");

    desk.submit(sales("S-", 10));
    QTRY_COMPARE(desk.find("posted-today").accessibleDescription(), "£25.00 · 2.0 a second");
    QCOMPARE(desk.cell("overview-monitors", "sales", "State"), "Posting");
  }

  void remembersTheThemeAndTheColumns() {
    Desk desk;
    desk.choose("View", "Dark Theme");
    desk.table("overview-monitors").horizontalHeader()->moveSection(3, 1);
    console::applyTheme(console::Appearance::light);
    desk.restartWindow();
    QVERIFY(console::colours().canvas.lightness() < 64);
    desk.window().openSite(desk.folder());
    desk.awaitSite();
    QCOMPARE(desk.table("overview-monitors").horizontalHeader()->logicalIndex(1), 3);
  }

  void noTwoCommandsShareAShortcut() {
    Desk desk;
    QSet<QKeySequence> taken;
    for (const QAction* command : desk.window().findChildren<QAction*>()) {
      QVERIFY2(command->shortcut().isEmpty() || !taken.contains(command->shortcut()),
               qPrintable(command->text()));
      taken << command->shortcut();
    }
    QVERIFY(taken.size() > 10);
  }

 private:
  static bool answers(Desk& desk) {
    try {
      desk.call(protocol::Health{});
      return true;
    } catch (const Error&) {
      return false;
    }
  }

  static QStringList menus(Desk& desk) {
    QStringList titles;
    for (const QAction* menu : desk.window().menuBar()->actions()) {
      if (menu->isVisible()) {
        titles << menu->text();
      }
    }
    return titles;
  }
};

DAYBOOK_TEST(WindowTest)

}  // namespace daybook::test

#include "window_test.moc"
