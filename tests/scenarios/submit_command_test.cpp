// daybookctl submit, with small files of our own.
#include <QTest>

#include <csignal>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class SubmitCommandTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void oneBadRowStoresNothingAndIsNamed() {
    const CommandSite site;
    site.init();
    const QString file =
        site.write("bad.csv", site.read("sample.csv").replace("pencil,48,", "pencil,4 dozen,"));
    const Ended sent = site.run({"submit", file, "--group-by", "InvoiceNo", "--wait"});
    QCOMPARE(sent.status, 1);
    QCOMPARE(sent.out, "");
    QVERIFY2(sent.err.contains(QRegularExpression("(row|line) 6\\b.*Quantity.*4 dozen")),
             qPrintable(sent.err));
    QCOMPARE(site.total("accepted"), 0);
  }

  void eachKeyOptionGivesItsKeys_data() {
    QTest::addColumn<QStringList>("options");
    QTest::addColumn<int>("transactions");
    QTest::addColumn<QString>("key");
    QTest::newRow("group") << QStringList{"--group-by", "InvoiceNo"} << 5 << "1003";
    QTest::newRow("key") << QStringList{"--key", "InvoiceNo, StockCode"} << 9 << "1003/PCL-01";
    QTest::newRow("batch") << QStringList{"--batch", "monday"} << 9 << "monday/9";
  }

  void eachKeyOptionGivesItsKeys() {
    QFETCH(QStringList, options);
    QFETCH(int, transactions);
    QFETCH(QString, key);
    const CommandSite site;
    site.init();
    const QJsonValue receipt =
        site.ask(QStringList{"submit", "-", "--wait"} + options, site.read("sample.csv"));
    QCOMPARE(receipt["posted"].toInt(), transactions);
    QCOMPARE(receipt["amount"].toString(), "146.250");
    QCOMPARE(site.ask({"show", "invoice", key})["state"].toString(), "posted");
  }

  void aDateOptionDatesTheTransactions() {
    const CommandSite site;
    site.init();
    site.ask({"submit", "-", "--date", "2020-02-29"}, invoiceLine("A"));
    site.ask({"submit", "-", "--group-by", "InvoiceNo", "--date-column", "InvoiceDate"},
             site.read("sample.csv").replace("2026-03-02", "2021-03-02"));
    QCOMPARE(site.ask({"show", "invoice", "A"})["own_date"].toString(), "2020-02-29");
    QCOMPARE(site.ask({"show", "invoice", "1001"})["own_date"].toString(), "2021-03-02");
  }

  void optionsSettleWhatAFileLeavesOpen() {
    const CommandSite site;
    site.init();
    const QByteArray file =
        "InvoiceNo;Code;Qty;InvoiceDate;UnitPrice;Country\n1;MUG;2;03/04/2011 09:00;1,234;France\n";
    QStringList words{"submit",          "-",        "--key",       "InvoiceNo", "--column",
                      "stock_code=Code", "--column", "quantity=Qty"};
    const Ended open = site.run(words + QStringList{"--dry-run"}, file);
    QCOMPARE(open.status, 1);
    QVERIFY2(open.err.contains("--date-order") && open.err.contains("--decimal-mark"),
             qPrintable(open.err));

    words << "--date-order"
          << "mdy"
          << "--decimal-mark"
          << "comma";
    const QString preview = site.run(words + QStringList{"--dry-run"}, file).succeeded().out;
    QVERIFY2(preview.contains("1 transaction would be accepted"), qPrintable(preview));
    QCOMPARE(site.total("accepted"), 0);
    QCOMPARE(site.ask(words, file)["amount"].toString(), "2.468");
    QCOMPARE(site.ask({"show", "invoice", "1"})["data"]["invoice_date"].toString(),
             "2011-03-04 09:00:00");
  }

  void aCommandsOwnEnginePostsOnlyWhenAsked() {
    const CommandSite site;
    site.init();
    const Ended sent = site.run({"submit", "-"}, invoiceLine("A")).succeeded();
    QVERIFY2(sent.out.contains("daybookctl drain"), qPrintable(sent.out));
    QCOMPARE(site.total("waiting"), 1);
    QCOMPARE(site.ask({"drain"})["totals"]["posted"].toInt(), 1);
  }

  void waitingFailsAndSaysWhatIsStuck() {
    const CommandSite site;
    site.init();
    const Ended sent =
        site.run({"submit", "-", "--wait", "--json"}, invoiceLine("A") + invoiceLine("B", "-1"));
    QCOMPARE(sent.status, 1);
    QCOMPARE(sent.json()["posted"].toInt(), 1);
    QCOMPARE(sent.json()["stuck"].toInt(), 1);
    QVERIFY2(sent.err.contains("invoice B: Negative price for MUG"), qPrintable(sent.err));
  }

  void waitingFailsAndSaysWhichMonitorIsStopped() {
    const CommandSite site;
    site.init();
    site.ask({"monitor", "cancel", "sales"});
    const Ended sent = site.run({"submit", "-", "--wait"}, invoiceLine("A"));
    QCOMPARE(sent.status, 1);
    const QString why = site.ask({"show", "invoice", "A"})["why"].toString();
    QVERIFY2(why.contains("sales") && sent.err.contains(why), qPrintable(sent.err));
  }

  void interruptingAPipeAcceptsNoneOfIt() {
    const CommandSite site;
    site.init();
    const auto engine = site.serve();
    Launch launch = site.command({"submit", "-"});
    launch.input.reset();
    Program submit(launch);
    submit.feed(invoices(15'000));
    QVERIFY(submit.endWith(SIGINT).status != 0);
    QCOMPARE(site.total("accepted"), 0);
  }

  void anInterruptedFileIsCompletedBySendingItAgain() {
    constexpr int count = 150'000;
    const CommandSite site;
    site.init();
    const auto engine = site.serve();
    const QStringList command{"submit", site.write("big.jsonl", invoices(count)), "--wait",
                              "--json"};
    Program first(site.command(command));
    QTRY_VERIFY_WITH_TIMEOUT(site.total("accepted") > 0, 30'000);
    // It may have ended already; either way it answers in JSON, and the books come right.
    const Ended cut = first.endWith(SIGINT);
    QCOMPARE(cut.json()["error"]["message"].toString().contains("interrupted"), cut.status == 1);

    const QJsonValue second = site.run(command).succeeded().json();
    QCOMPARE(second["accepted"].toInt() + second["duplicates"].toInt(), count);
    QCOMPARE(site.query("SELECT -on_hand FROM item").toInt(), count);
  }

 private:
  static QByteArray invoices(int count) {
    const QByteArray pattern = invoiceLine("#");
    QByteArray lines;
    for (int number = 0; number < count; ++number) {
      lines += QByteArray(pattern).replace('#', QByteArray::number(number));
    }
    return lines;
  }
};

DAYBOOK_TEST(SubmitCommandTest)

}  // namespace daybook::test

#include "submit_command_test.moc"
