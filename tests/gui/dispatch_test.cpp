#include <QPlainTextEdit>
#include <QSpinBox>

#include "tests/gui/desk.h"

namespace daybook::test {

class DispatchTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aTestEventIsSentAndItsDeliveryShown() {
    Desk desk(Desk::Start::embedded,
              deskShop("[program.out]\nfile = 'out.txt'\n[dispatch.AWAY]\nremote = 'ho'\n"
                       "[event.sold]\ntable = 'item'\nadapters = [{ program = 'out' }]"));
    desk.choose("Dispatch", "Send Test Event…");
    auto* data = desk.prompt().findChild<QPlainTextEdit*>();
    data->setPlainText("{");
    desk.press("Send");
    QTRY_VERIFY(desk.prompt().notice().text().contains("not valid JSON"));
    data->setPlainText("[7]");
    desk.press("Send");
    QTRY_COMPARE(desk.column("dispatch-deliveries", "Data"), QStringList{"[7]"});
    QTRY_COMPARE(desk.cell("dispatch-events", "sold", "Delivered"), "1");
    QCOMPARE(desk.cell("dispatch-queues", "AWAY", "State"), "Dispatched at ho");
    desk.clickRow("dispatch-queues", "AWAY");
    QCOMPARE(desk.command("dispatch.workers").statusTip(),
             "A remote queue is worked at the other site");

    const QString usual = "IBEV.UNORDERED.DISPATCH.QUEUE";
    desk.clickRow("dispatch-queues", usual);
    desk.press("Workers…");
    desk.prompt().findChild<QSpinBox*>()->setValue(6);
    desk.press("Set");
    QTRY_COMPARE(desk.cell("dispatch-queues", usual, "Workers"), "0 / 6");
  }
};

DAYBOOK_TEST(DispatchTest)

}  // namespace daybook::test

#include "dispatch_test.moc"
