#include <QSpinBox>

#include "tests/gui/desk.h"

namespace daybook::test {

class MonitorsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void cancellingAndInitiatingThroughTheMenuMakesTheDepthRiseAndFall() {
    Desk desk;
    QCOMPARE(desk.command("monitors.cancel").statusTip(), "Select a monitor first");
    desk.clickRow("overview-monitors", "sales");
    desk.choose("Monitors", "Cancel Monitor");
    QTRY_COMPARE(desk.cell("overview-monitors", "sales", "State"), "Stopped");
    QCOMPARE(desk.cell("overview-monitors", "accounts", "State"), "Waiting");
    QCOMPARE(desk.command("monitors.cancel").statusTip(), "It is not running");

    desk.submit(sales("S-", 1200));
    QTRY_COMPARE(desk.cell("overview-monitors", "sales", "Depth"), "1,200");
    QTRY_VERIFY(desk.banner().startsWith("sales is stopped with 1,200 items waiting"));

    desk.choose("Monitors", "Initiate Monitor");
    QTRY_COMPARE(desk.cell("overview-monitors", "sales", "Depth"), "0");
    QTRY_COMPARE(desk.cell("overview-totals", "sale", "Amount"), "£3,000.00");
    QTRY_VERIFY(desk.banner().startsWith("All is well"));
  }

  void theKeyboardStopsAllAndTheBannerStartsOne() {
    Desk desk;
    desk.key(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
    QTRY_COMPARE(desk.column("overview-monitors", "State").count("Stopped"),
                 desk.table("overview-monitors").model()->rowCount());
    desk.submit(payment("P-1", "A", "1.00"));
    QTRY_VERIFY(desk.banner().startsWith("accounts is stopped with 1 item waiting"));
    desk.press("Initiate");
    QTRY_COMPARE(desk.cell("overview-monitors", "accounts", "Depth"), "0");
    QCOMPARE(desk.cell("overview-monitors", "sales", "State"), "Stopped");
  }

  void listsWhatWaitsAndWhoActed() {
    Desk desk;
    desk.call(protocol::CancelMonitor{"sales", "stock take"});
    desk.submit(sales("S-", 2));
    desk.press("Inspect");
    QTRY_COMPARE(desk.column("monitor-waiting", "Key"), QStringList({"S-1", "S-2"}));
    QVERIFY(desk.cell("monitor-waiting", "S-1", "Why").startsWith("Monitor cancelled by "));
    QVERIFY(desk.cell("monitor-waiting", "S-1", "Why").endsWith(": stock take."));
    desk.turnToTab("History");
    QTRY_COMPARE(desk.cell("monitor-history", "cancelled", "Detail"), "stock take");
  }

  void theWorstComeFirst() {
    Desk desk;
    desk.submit(sale("1", "jam"));
    QTRY_COMPARE(desk.cell("overview-monitors", "sales", "Stuck"), "1");
    QCOMPARE(desk.column("overview-monitors", "Monitor").first(), "sales");
    desk.submit(payment("P-1", "jam", "1.00") + payment("P-2", "A", "1.00"));
    QTRY_COMPARE(desk.column("overview-monitors", "Monitor").mid(0, 2),
                 QStringList({"accounts", "sales"}));
    desk.press("Monitors");
    QTRY_COMPARE(desk.column("monitor-stuck", "Key"), QStringList{"P-1"});
    desk.turnToTab("Waiting");
    QTRY_VERIFY(desk.cell("monitor-waiting", "P-2", "Why").startsWith("Behind payment P-1"));
  }

  void setsWorkersExceptOnAnOrderedQueue() {
    Desk desk;
    desk.clickRow("overview-monitors", "accounts");
    QTRY_COMPARE(desk.command("monitors.workers").statusTip(),
                 "An ordered queue has exactly one worker");
    desk.clickRow("overview-monitors", "sales");
    desk.choose("Monitors", "Set Workers…");
    desk.prompt().findChild<QSpinBox*>()->setValue(4);
    desk.press("Set");
    QTRY_COMPARE(desk.cell("overview-monitors", "sales", "Workers"), "0 / 4");
  }

  void retryPostsWhatHasBeenMended() {
    Desk desk;
    desk.submit(sales("J-", 2, "jam"));
    QTRY_VERIFY(desk.banner().startsWith("sales has"));
    desk.press("Monitors");
    QTRY_VERIFY(desk.cell("monitor-stuck", "J-2", "Why").contains("There is no item jam"));
    desk.press("Retry");
    QTRY_VERIFY(desk.toast().startsWith("sale J-1 is stuck again"));
    desk.submit(stock("jam"));
    desk.clickRow("monitor-stuck", "J-2");
    desk.press("Retry");
    QTRY_COMPARE(desk.column("monitor-stuck", "Key"), QStringList{"J-1"});
    QCOMPARE(desk.toast(), "1 item was queued again.");
    // The row that went has not passed its selection on.
    QTRY_COMPARE(desk.command("stuck.retry").statusTip(), "Select stuck items first");
  }

  void discardingTheBlockerFreesAnOrderedQueue() {
    Desk desk;
    desk.submit(payment("P-1", "none", "640.00") + payment("P-2", "A", "1.00"));
    QTRY_VERIFY(desk.banner().startsWith("accounts is blocked by payment P-1"));
    desk.press("Inspect");
    desk.press("Discard…");
    QCOMPARE(desk.prompt().windowTitle(), "Discard payment P-1?");
    desk.type("a test");
    desk.key(Qt::Key_Return);
    QTRY_VERIFY(QApplication::activeModalWidget() == nullptr);
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.discarded, 0);

    desk.press("Discard…");
    desk.prompt();
    desk.type("a test");
    desk.press("Discard");
    QTRY_VERIFY(desk.banner().startsWith("All is well"));
    QTRY_COMPARE(desk.call(protocol::GetStatus{}).amounts.posted.text, "1.00");
    QCOMPARE(desk.call(protocol::GetStatus{}).amounts.discarded.text, "640.00");
  }

  void discardGoesToTheItemsThatWereConfirmed() {
    Desk desk;
    desk.submit(sales("J-", 4, "jam"));
    QTRY_VERIFY(desk.banner().startsWith("sales has"));
    desk.press("Monitors");
    desk.clickRow("monitor-stuck", "J-2");
    desk.clickRow("monitor-stuck", "J-3", Qt::ControlModifier);
    desk.press("Discard…");
    QCOMPARE(desk.prompt().windowTitle(), "Discard 2 items?");

    // Meanwhile more get stuck, and somebody else discards one above and one of the two.
    const auto before = desk.call(protocol::ListStuck{});
    desk.call(protocol::DiscardStuck{{before.at(0).id, before.at(1).id}, "elsewhere"});
    desk.submit(sales("K-", 2, "jam"));
    QTRY_COMPARE(desk.column("monitor-stuck", "Key"), QStringList({"J-3", "J-4", "K-1", "K-2"}));

    desk.type("confirmed");
    desk.press("Discard");
    QTRY_COMPARE(desk.column("monitor-stuck", "Key"), QStringList({"J-4", "K-1", "K-2"}));
    QTRY_COMPARE(desk.toast(), "1 item was discarded. 1 was no longer stuck, and was left alone.");
  }
};

DAYBOOK_TEST(MonitorsTest)

}  // namespace daybook::test

#include "monitors_test.moc"
