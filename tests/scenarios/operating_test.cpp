// Definitions, monitors and stuck work, from the command line.
#include <QDir>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class OperatingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initOverwritesNothing() {
    const CommandSite site;
    site.write("site.toml", "mine");
    QCOMPARE(site.run({"init"}).status, 1);
    QCOMPARE(site.read("site.toml"), "mine");
    QCOMPARE(QDir(site.folder()).entryList(QDir::Files), QStringList{"site.toml"});
  }

  void aDryRunAppliesNothing() {
    const CommandSite site;
    site.init();
    site.write("site.toml", site.read("site.toml") + "[queue.spare]\n");
    QVERIFY(site.run({"apply", "--dry-run"}).succeeded().out.contains("spare"));
    QVERIFY(!site.run({"status"}).succeeded().out.contains("spare"));
    site.ask({"apply"});
    QVERIFY(site.run({"status"}).succeeded().out.contains("spare"));
    QCOMPARE(site.ask({"apply"})["changes"], QJsonValue(QJsonArray()));
  }

  void aFaultyDefinitionIsNamedWithItsLine() {
    const CommandSite site;
    site.init();
    const QByteArray sound = site.read("site.toml");
    site.write("site.toml", sound + "tiemout = \"5s\"\n");
    const Ended applied = site.run({"apply"});
    QCOMPARE(applied.status, 1);
    QVERIFY2(applied.err.contains(QRegularExpression(
                 QString("site.toml\\D+%1\\b.*tiemout").arg(sound.count('\n') + 1))),
             qPrintable(applied.err));
  }

  void aShutdownWorksWhatIsAheadOfIt() {
    const CommandSite site;
    site.init();
    site.ask({"submit", "-"}, invoiceLine("ahead"));
    site.ask({"monitor", "shutdown", "sales", "--reason", "stock take"});
    site.ask({"submit", "-"}, invoiceLine("behind"));
    site.ask({"drain"});
    QCOMPARE(site.query("SELECT key FROM daybook_register"), "ahead");
    QVERIFY(site.run({"journal", "list", "--subject", "monitor sales"}).out.contains("stock take"));

    site.ask({"monitor", "start", "sales"});
    QCOMPARE(site.ask({"drain"})["totals"]["posted"].toInt(), 2);
  }

  void moreStuckItemsThanOnePageAreListedAndRetriedByCause() {
    constexpr int count = 2'500;
    const CommandSite site;
    site.init();
    QByteArray lines;
    for (int number = 0; number < count; ++number) {
      lines += invoiceLine(QString::number(number), "-1", QString::number(number % 7));
    }
    QCOMPARE(site.run({"submit", "-", "--wait"}, lines).status, 1);
    const QJsonArray stuck = site.ask({"stuck", "list"}).toArray();
    QCOMPARE(stuck.size(), count);
    QCOMPARE(stuck.last()["key"].toString(), QString::number(count - 1));

    site.write("post_invoice.sql", site.read("post_invoice.sql").replace("< 0;", "IS NULL;"));
    site.ask({"apply"});
    const QString cause = stuck.first()["cause"].toString();
    QCOMPARE(site.ask({"stuck", "retry", "--cause", cause})["changed"].toInt(), count);
    QCOMPARE(site.ask({"drain"})["totals"]["posted"].toInt(), count);
  }

  void aDiscardTakesOnlyWhatIsStuckAndReportsTheRest() {
    const CommandSite site;
    site.init();
    site.run({"submit", "-", "--wait"},
             invoiceLine("good") + invoiceLine("bad", "-1") + invoiceLine("kept", "-1"));
    const auto id = [&](const QString& key) {
      return QString::number(site.ask({"show", "invoice", key})["id"].toInteger());
    };
    const Ended done =
        site.run({"stuck", "discard", id("good"), id("bad"), "--reason", "a test", "--json"});
    QCOMPARE(done.status, 1);
    QCOMPARE(done.json()["changed"].toInt(), 1);
    QVERIFY2(done.err.endsWith(": " + id("good") + '\n'), qPrintable(done.err));
    QCOMPARE(site.ask({"show", "invoice", "bad"})["state"].toString(), "discarded");
    QCOMPARE(site.total("stuck"), 1);
    QCOMPARE(site.total("posted"), 1);
  }

  void aBackupThatOnlyTheEngineCanSeeIsAFailure() {
    const CommandSite site;
    site.init();
    const auto engine = site.serve();
    // Like a private /tmp, this leads somewhere for the engine alone.
    const QString root =
        QString("/proc/self/task/%1/root").arg(site.ask({"status"})["engine"]["pid"].toInteger());
    const Ended backup = site.run({"backup", root + site.folder() + "/copy.db"});
    QCOMPARE(backup.status, 1);
    QVERIFY2(backup.err.contains("only it can see"), qPrintable(backup.err));
  }

  void verifyFailsOnBooksChangedFromOutside() {
    const CommandSite site;
    site.init();
    site.ask({"submit", "-", "--wait"}, invoiceLine("A"));
    runProgram(
        {"sqlite3", {site.folder() + "/daybook.db", "UPDATE daybook_log SET amount = amount + 1"}})
        .succeeded();
    const Ended verified = site.run({"verify", "--json"});
    QCOMPARE(verified.status, 1);
    QCOMPARE(verified.json()["ok"], QJsonValue(false));
    QVERIFY(verified.err.contains(verified.json()["problems"][0].toString("none")));
  }
};

DAYBOOK_TEST(OperatingTest)

}  // namespace daybook::test

#include "operating_test.moc"
