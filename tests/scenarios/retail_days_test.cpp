// Five real trading days, which are not part of the repository.
#include <QFile>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class RetailDaysTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aDayPostsExactlyOnce_data() {
    QTest::addColumn<int>("lines");
    QTest::addColumn<int>("invoices");
    QTest::addColumn<int>("stuck");
    QTest::addColumn<QString>("amount");
    // Items, their stock, customers, and their balance in tenths of a penny.
    QTest::addColumn<QString>("masters");
    QTest::newRow("2010-12-01") << 3108 << 143 << 0 << "58635.560"
                                << "1351|-26814|98|46051260";
    QTest::newRow("2010-12-02") << 2109 << 167 << 0 << "46207.280"
                                << "934|-21023|117|45775430";
    QTest::newRow("2010-12-03") << 2202 << 108 << 0 << "45620.460"
                                << "1156|-14830|55|22598460";
    QTest::newRow("2011-04-15") << 1483 << 57 << 0 << "28327.131"
                                << "719|-12726|40|18014491";
    QTest::newRow("2011-08-12") << 1122 << 61 << 2 << "32173.600"
                                << "717|-11960|42|17912420";
  }

  void aDayPostsExactlyOnce() {
    QFETCH(int, lines);
    QFETCH(int, invoices);
    QFETCH(int, stuck);
    QFETCH(QString, amount);
    QFETCH(QString, masters);
    const QString file =
        sourceFolder() + "/../shared/data/retail/" + QTest::currentDataTag() + ".csv";
    if (!QFile::exists(file)) {
      QSKIP("The Online Retail data is not beside the repository.");
    }
    const CommandSite site;
    site.init();

    for (const bool again : {false, true}) {
      const Ended sent = site.run(
          {"submit", file, "--type", "invoice", "--group-by", "InvoiceNo", "--wait", "--json"});
      QCOMPARE(sent.status, stuck > 0 ? 1 : 0);
      QCOMPARE(sent.json()["lines"].toInt(), lines);
      QCOMPARE(sent.json()["accepted"].toInt(-1), again ? 0 : invoices);
      QCOMPARE(sent.json()["duplicates"].toInt(-1), again ? invoices : 0);
      QCOMPARE(sent.json()["posted"].toInt(-1), again ? 0 : invoices - stuck);
      QCOMPARE(sent.json()["stuck"].toInt(-1), stuck);

      QCOMPARE(site.ask({"status"})["amounts"]["posted"].toString(), amount);
      QCOMPARE(site.query("SELECT * FROM (SELECT count(*), sum(on_hand) FROM item),"
                          "(SELECT count(*), sum(balance) FROM customer)"),
               masters);
      QCOMPARE(site.query("SELECT count(*) FROM daybook_register").toInt(), invoices - stuck);
      QCOMPARE(site.ask({"stuck", "list"}).toArray().size(), stuck);
      QVERIFY(site.ask({"verify"})["ok"].toBool());
    }
  }
};

DAYBOOK_TEST(RetailDaysTest)

}  // namespace daybook::test

#include "retail_days_test.moc"
