// From a till's own export to a site that takes such files from a folder.
#include <QDir>
#include <QTest>

#include <csignal>
#include <random>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

QByteArray tillExport(int first_receipt, int receipts) {
  QByteArray text = "Receipt;SKU;Qty;Price\n";
  for (int receipt = first_receipt; receipt < first_receipt + receipts; ++receipt) {
    text += QString("R%1;MUG;1;2,50 €\nR%1;PEN;2;0,40 €\n").arg(receipt).toUtf8();
  }
  return text;
}

}  // namespace

class DroppedFilesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSampleBecomesASiteThatDrainPostsItInto() {
    const CommandSite site;
    const Ended made = site.run({"init", "--from", site.write("sample.csv", tillExport(0, 3))});
    QVERIFY2(made.succeeded().out.contains("the rows that share Receipt"), qPrintable(made.out));
    QVERIFY(QFile::copy(site.folder() + "/sample.csv", site.folder() + "/inbox/monday.csv"));
    site.write("inbox/bad.csv", tillExport(3, 1) + "Total;;3;\n");
    site.run({"drain"}).succeeded();
    QCOMPARE(site.query("SELECT sku, sold, sales FROM item").trimmed(), "MUG|3|750\nPEN|6|240");

    QVERIFY(site.run({"intake", "list"}).out.contains("row 4 is a totals row"));
    QCOMPARE(site.run({"intake", "read"}).status, 1);
    site.run({"intake", "dismiss", "inbox", "bad.csv", "--reason", "a report"}).succeeded();
    site.run({"intake", "read"}).succeeded();
  }

  void killingTheEngineLosesAndDoublesNothing() {
    constexpr int files = 24;
    constexpr int receipts = 2500;
    const CommandSite site;
    site.run({"init", "--from", site.write("sample.csv", tillExport(0, 1))}).succeeded();
    site.write("site.toml", site.read("site.toml") + "settle = \"1ms\"\n");
    site.run({"apply"}).succeeded();
    std::mt19937 random(1);
    for (int file = 0; file < files; ++file) {
      site.write(QString("inbox/%1.csv").arg(file), tillExport(file * receipts, receipts));
      const auto engine = site.serve();
      // The moment of the kill is the subject here; nothing is being waited for.
      QTest::qSleep(static_cast<int>(random() % 60));
      engine->endWith(SIGKILL);
    }
    site.run({"drain"}).succeeded();
    QCOMPARE(site.total("posted"), files * receipts);
    QCOMPARE(site.query("SELECT sum(sold) FROM item").toInt(), 3 * files * receipts);
    QCOMPARE(QDir(site.folder() + "/inbox/done").entryList(QDir::Files).size(), files);
    site.run({"verify"}).succeeded();
  }
};
DAYBOOK_TEST(DroppedFilesTest)

}  // namespace daybook::test

#include "dropped_files_test.moc"
