#include <fstream>

#include "tests/gui/desk.h"

namespace daybook::test {

class BrokersTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aBrokerShowsOnceItIsDefinedAndItsOutageIsAConcern() {
    Desk desk;
    desk.choose("View", "Monitors");
    QVERIFY(desk.table("monitors").isVisible());
    QVERIFY(!desk.table("brokers").isVisible());

    // With no password to give, it never dials.
    std::ofstream(desk.folder().toStdString() + "/site.toml", std::ios::app)
        << "[broker.main]\nurl = 'amqp://127.0.0.1'\nuser = 'shop'\nsecret_file = 'absent'\n";
    desk.call(protocol::Apply{});
    QTRY_VERIFY(desk.table("brokers").isVisible());
    QTRY_COMPARE(desk.cell("brokers", "main", "State"), "Out of reach");
    QVERIFY(desk.cell("brokers", "main", "Connection").contains("absent"));
    QTRY_VERIFY(desk.banner().startsWith("The broker main has been out of reach for"));
  }
};
DAYBOOK_TEST(BrokersTest)

}  // namespace daybook::test

#include "brokers_test.moc"
