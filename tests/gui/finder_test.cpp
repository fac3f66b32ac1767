#include "tests/gui/desk.h"

namespace daybook::test {

class FinderTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void goesToAPageAndRunsACommand() {
    Desk desk;
    find(desk, "regis");
    desk.key(Qt::Key_Return);
    QVERIFY(desk.table("register").isVisible());
    QVERIFY(!desk.table("findings").isVisible());

    find(desk, "all cancel");
    desk.key(Qt::Key_Return);
    QTRY_COMPARE(desk.column("monitors", "State").count("Stopped"),
                 desk.table("monitors").model()->rowCount());
  }

  void saysWhyACommandIsDisabledAndDoesNotRunIt() {
    Desk desk;
    find(desk, "discard stuck");
    QCOMPARE(desk.column("findings", "remark").value(0), "Select stuck items first");
    desk.key(Qt::Key_Return);
    QVERIFY(desk.table("findings").isVisible());
    desk.key(Qt::Key_Escape);
    QVERIFY(!desk.table("findings").isVisible());
  }

  void showsALongTitleWhole() {
    Desk desk;
    find(desk, "dispatch queue's");
    const console::TableView& list = desk.table("findings");
    const auto* cells = static_cast<const console::CellDelegate*>(list.itemDelegate());
    QCOMPARE(desk.column("findings", "title").value(0), "Show Dispatch Queue's Monitor");
    QTRY_VERIFY(list.columnWidth(0) >= cells->widthOf(0, 0));
  }

  void findsAMonitor() {
    Desk desk;
    find(desk, "sales");
    desk.key(Qt::Key_Return);
    QVERIFY(desk.table("monitors").isVisible());
    QCOMPARE(desk.column("monitors", "Monitor").value(desk.table("monitors").selection().at(0)),
             "sales");
  }

  void findsAStuckTransactionAndFollowsItUntilItPosts() {
    Desk desk;
    desk.submit(sale("77001") + sale("77002", "jam"));
    find(desk, "7700");
    QTRY_COMPARE(desk.cell("findings", "sale 77001", "remark"), "Posted");
    desk.clickRow("findings", "sale 77002");
    QTRY_COMPARE(desk.find<QLabel>("transaction").text(), "sale 77002");
    QCOMPARE(desk.find<QLabel>("transaction-state").text(), "Stuck");

    desk.submit(stock("jam"));
    desk.call(protocol::RetryStuck{{desk.call(protocol::ListStuck{}).at(0).id}});
    QTRY_COMPARE(desk.find<QLabel>("transaction-state").text(), "Posted");
  }

  void aStuckTransactionLeadsToWhereItIsMended() {
    Desk desk;
    desk.submit(sale("77002", "jam") + sale("88003", "jam"));
    find(desk, "77002");
    desk.clickRow("findings", "sale 77002");
    desk.press("Mend it");
    QTRY_COMPARE(desk.column("stuck", "Key"), QStringList{"77002"});
    QVERIFY(desk.table("stuck").isVisible());

    desk.clickRow("causes", "sale");
    QTRY_COMPARE(desk.column("stuck", "Key"), QStringList({"77002", "88003"}));
  }

  void takesAKeyAndEnterAsFastAsAScannerTypes() {
    Desk desk;
    desk.submit(sale("77001"));
    find(desk, "77001");
    QTest::keyClick(&desk.find("finder"), Qt::Key_Return);
    QTRY_COMPARE(desk.find<QLabel>("transaction").text(), "sale 77001");
  }

 private:
  static void find(Desk& desk, const QString& text) {
    desk.key(Qt::Key_K, Qt::ControlModifier);
    desk.type(text);
  }
};

DAYBOOK_TEST(FinderTest)

}  // namespace daybook::test

#include "finder_test.moc"
