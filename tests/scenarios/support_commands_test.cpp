// The support desk, from the command line and with no engine running.
#include <QJsonDocument>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class SupportCommandsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void stuckWorkIsTriedEditedAndExported() {
    const CommandSite site;
    site.init();
    site.run({"submit", "-", "--wait"}, invoiceLine("=1", "-1.00") + invoiceLine("2", "-2.00"));
    const QString cause = site.ask({"stuck", "causes"})[0]["cause"].toString();
    const QString id = QString::number(site.ask({"stuck", "list"})[0]["id"].toInteger());
    QVERIFY(site.run({"stuck", "show", id}).succeeded().out.contains("-1.00"));
    QCOMPARE(site.run({"stuck", "try", id}).status, 1);
    QCOMPARE(site.run({"stuck", "try", id, "--set", "unit_price"}).status, 2);
    QVERIFY(!site.ask({"stuck", "try", id, "--set", "unit_price=1"})["audit"].toArray().isEmpty());
    QCOMPARE(site.ask({"stuck", "list", "--cause", "Negative price for ..."}).toArray().size(), 2);
    QVERIFY(site.run({"status"}).out.contains("Alarms  1 in force"));
    QCOMPARE(site.ask({"stuck", "try", "--cause", cause, "--set", "unit_price=1"})["message"],
             "2 of 2 items would post now");

    const QString alarm = QString::number(site.ask({"alarm", "list"})[0]["id"].toInteger());
    QCOMPARE(site.ask({"alarm", "ack", alarm})["state"], "acknowledged");
    QCOMPARE(site.ask({"stuck", "retry", "--cause", cause, "--set", "unit_price=1"})["changed"], 2);
    site.run({"drain"}).succeeded();
    QVERIFY(site.ask({"alarm", "list"}).toArray().isEmpty());
    QCOMPARE(site.ask({"verify"})["ok"], true);

    QCOMPARE(site.ask({"register", "export"})[0]["key"], "=1");
    QVERIFY(site.run({"register", "export"}).succeeded().out.contains(",invoice,'=1,"));
    site.run({"journal", "export", "--output", site.folder() + "/journal.csv"}).succeeded();
    QVERIFY(site.read("journal.csv").contains("edited and retried"));
  }

  void anExportReplacesOnlyACsvFile() {
    const CommandSite site;
    site.init();
    const auto export_to = [&](const QString& name) {
      return site.run({"register", "export", "--output", site.folder() + '/' + name}).status;
    };
    QVERIFY(QFile::link("daybook.db", site.folder() + "/link.csv"));
    for (const char* own : {"daybook.db", "daybook.lock", "site.toml", "link.csv"}) {
      QCOMPARE(export_to(own), 1);
    }
    QCOMPARE(site.ask({"verify"})["ok"], true);
    site.write("old.CSV", "old");
    QCOMPARE(export_to("old.CSV"), 0);
    QVERIFY(site.read("old.CSV").contains("id,type,key"));
  }

  void recordsArePutImportedAndDeleted() {
    const CommandSite site;
    site.init();
    const QStringList put{"record", "put", "item", "stock_code=0017"};
    QCOMPARE(site.ask(put + QStringList{"description=a=b, c"})["operation"], "add");
    QCOMPARE(site.run(put + QStringList{"description=x", "--if", "description=old"}).status, 1);
    const QByteArray csv = "Stock Code,On Hand\n0017,5\nMUG,6\n";
    QCOMPARE(site.ask({"record", "import", "item", "-"}, csv)["altered"], 1);
    site.run({"record", "delete", "item", "stock_code=MUG"}).succeeded();
    QCOMPARE(site.query("SELECT stock_code, description, on_hand FROM item").trimmed(),
             "0017|a=b, c|5");
  }
};

DAYBOOK_TEST(SupportCommandsTest)

}  // namespace daybook::test

#include "support_commands_test.moc"
