#include <QApplication>
#include <QClipboard>
#include <QDateEdit>
#include <QScrollBar>

#include "models/register/register_table.h"
#include "tests/gui/desk.h"

namespace daybook::test {

class RegisterTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void searchesAnyValueAndShowsTheAuditTrail() {
    Desk desk;
    desk.submit(stock("jam") + sales("S-", 300) + sale("X-1", "jam", 1, "4.25") + sales("T-", 300));
    desk.key(Qt::Key_F, Qt::ControlModifier);
    QTRY_COMPARE(desk.column("register", "Key").value(0), "T-300");
    desk.type("JAM");
    QTRY_COMPARE(desk.column("register", "Key"), QStringList({"X-1", "jam"}));

    desk.clickRow("register", "X-1");
    QTRY_COMPARE(desk.cell("data", "price", "Value"), "£4.25");
    QCOMPARE(desk.column("audit", "Record"), QStringList({"item jam", "item jam"}));
    QCOMPARE(desk.cell("audit", "on_hand", "Before"), "100");
    QCOMPARE(desk.cell("audit", "on_hand", "After"), "99");
    QCOMPARE(desk.cell("audit", "sales", "After"), "£4.25");
  }

  void narrowsToATypeAndToAnyDay() {
    Desk desk;
    desk.submit(sale("S-1") + payment("P-1", "A", "1.00"));
    desk.choose("View", "Register");
    auto& types = desk.find<QComboBox>("register-type");
    QTRY_COMPARE(types.itemText(1), "payment");
    QTest::keyClick(&types, Qt::Key_Down);
    QTRY_COMPARE(desk.column("register", "Key"), QStringList{"P-1"});

    QTest::keyClick(&desk.find("register-day"), Qt::Key_End);
    desk.prompt().findChild<QDateEdit*>()->setDate({2010, 12, 1});
    desk.press("Show");
    QCOMPARE(desk.find<QComboBox>("register-day").currentText(), "Wed 1 Dec 2010");
    const auto* rows = desk.window().findChild<console::RegisterTable*>();
    QTRY_VERIFY(rows->state() == console::TableModel::State::ready);
    QCOMPARE(desk.column("register", "Key"), QStringList());
  }

  void showsAndCopiesMoneyExactlyAndTextAsText() {
    Desk desk;
    desk.submit(sale("=1+1", "A", 1, "90071992547409.93"));
    desk.choose("View", "Register");
    desk.clickRow("register", "=1+1");
    QCOMPARE(desk.cell("register", "=1+1", "Amount"), "£90,071,992,547,409.93");
    desk.key(Qt::Key_C, Qt::ControlModifier);
    const QStringList copied = QApplication::clipboard()->text().section('\n', 1, 1).split('\t');
    QCOMPARE(copied.value(1), "'=1+1");
    QCOMPARE(copied.last(), "90071992547409.93");
  }

  void exportsItsRowsFromTheContextMenu() {
    Desk desk;
    desk.submit(sale("a,b", "A", 1, "1234.50"));
    desk.choose("View", "Register");
    desk.clickRow("register", "a,b");
    QContextMenuEvent right_click(QContextMenuEvent::Mouse, {5, 5}, {5, 5});
    QApplication::sendEvent(desk.table("register").viewport(), &right_click);
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_E);
    QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
    desk.type(desk.folder() + "-export");
    desk.key(Qt::Key_Return);
    QFile file(desk.folder() + "-export.csv");
    QTRY_VERIFY(file.exists());
    QVERIFY(file.open(QIODevice::ReadOnly));
    QCOMPARE(file.readLine(), "\xEF\xBB\xBFPosted,Key,Type,Origin,Day,Lines,Amount\n");
    QVERIFY(file.readAll().endsWith("Z,\"a,b\",sale,shop-1,2026-03-02,1,1234.50\n"));
  }

  void followsNewPostingsUntilARowIsPicked() {
    Desk desk;
    desk.choose("View", "Register");
    desk.submit(sale("S-1"));
    desk.clickRow("register", "S-1");
    desk.submit(sale("S-2"));
    QTRY_COMPARE(desk.site().status().totals.posted, 2);
    QTRY_COMPARE(desk.find<QLabel>("register-state").text(), "Held still while you read");
    QCOMPARE(desk.column("register", "Key"), QStringList({"S-1"}));
    desk.press("Show Newest");
    QTRY_COMPARE(desk.column("register", "Key"), QStringList({"S-2", "S-1"}));
  }

  void pagesToTheFirstRowAndBackInBoundedMemory() {
    Desk desk;
    desk.submit(sales("S-", 1500));
    desk.choose("View", "Register");
    QScrollBar* bar = desk.table("register").verticalScrollBar();
    const auto scroll_until = [&](QScrollBar::SliderAction end, const QString& key) {
      waitUntil(
          [&] {
            bar->triggerAction(end);
            return desk.column("register", "Key").contains(key);
          },
          key);
      return desk.column("register", "Key");
    };
    QStringList keys = scroll_until(QScrollBar::SliderToMaximum, "S-1");
    QCOMPARE(keys.size(), 1000);
    QCOMPARE(keys.first(), "S-1000");
    keys = scroll_until(QScrollBar::SliderToMinimum, "S-1500");
    QCOMPARE(keys.size(), 1000);
    QCOMPARE(keys.last(), "S-501");
  }
};

DAYBOOK_TEST(RegisterTest)

}  // namespace daybook::test

#include "register_test.moc"
