#include <QTest>

#include "engine/protocol/intakes.h"
#include "engine/templates/draft.h"
#include "engine/templates/templates.h"
#include "tests/intake/files.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

protocol::SiteDraft draftOf(std::string_view sample, const protocol::DraftChoices& choices = {}) {
  const TestFolder folder;
  folder.write("sample.csv", sample);
  return draftSite(folder.path() / "sample.csv", choices);
}

Files filesOf(const protocol::SiteDraft& draft) {
  Files files = written([&](const auto& folder) { return writeDraft(draft, folder); });
  files["site.toml"] += "settle = \"1ms\"\n";
  return files;
}

}  // namespace

class NewSiteTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSampleMakesASiteThatPostsIt_data() {
    QTest::addColumn<QString>("sample");
    QTest::addColumn<QString>("posted");
    QTest::addColumn<QString>("master");
    QTest::newRow("a till's export")
        << "Till,Receipt No,Sold,SKU,Description,Qty,Unit Price\n"
           "1,17,13/04/2026 09:05,0042,Mug,2,£6.50\n1,17,13/04/2026 09:05,7,Tag,10,£0.035\n"
           "2,17,13/04/2026 09:06,0042,,1,£6.50\n"
        << "1/17|13350 2/17|6500"
        << "item: 0042|Mug|6500|3|19500 7|Tag|35|10|350";
    QTest::newRow("weighed goods") << "Beleg;Artikel;Menge;Preis;Größe\nB1;Käse;0,25;19,99 €;groß\n"
                                   << "B1|500"
                                   << "item: Käse|1999|0.25|500";
    QTest::newRow("a bank statement")
        << "Date,Reference,Debit,Credit,Balance\n2026-01-05,Rent,500.00,,100.00\n"
           "2026-01-06,Pay,,900.00,1000.00\n2026-01-07,Rent,1.00,,999.00\n"
        << "sample.csv/1|-50000 sample.csv/2|90000 sample.csv/3|-100"
        << "takings: 3|39900";
    QTest::newRow("awkward names") << "ID,#,Tax,Tax %,2nd line,Order by,\"Say "
                                      "\"\"hi\"\"\",Сумма\nx1,1,0.50,20,a,b,\"c\nd\",2.50\n"
                                   << "x1|50"
                                   << "takings: 1|50";
  }
  void aSampleMakesASiteThatPostsIt() {
    QFETCH(QString, sample);
    QFETCH(QString, posted);
    QFETCH(QString, master);
    const protocol::SiteDraft draft = draftOf(sample.toStdString());
    COMPARE_TEXT(joined(draft.problems), "");
    const TestSite site(filesOf(draft));
    site.files().write("inbox/sample.csv", sample.toStdString());
    QCOMPARE(site.call(protocol::ReadIntakes{}).at(0).rejected, 0);
    QCOMPARE(site.drain().totals.stuck, 0);
    COMPARE_TEXT(site.sql("SELECT key, amount FROM daybook_register"), posted.toStdString());
    COMPARE_TEXT(draft.item.empty() ? "takings: " + site.sql("SELECT lines, amount FROM takings")
                                    : "item: " + site.sql("SELECT * FROM item"),
                 master.toStdString());
  }

  void whatTheSampleShowsHoldsForLaterFiles() {
    const protocol::SiteDraft draft = draftOf("Day,Amount\n13/04/2026,€5\n");
    COMPARE_TEXT(draft.currency, "EUR");
    VERIFY_CONTAINS(filesOf(draft).at("site.toml"), R"(date_order = "dmy")");
  }

  void whatItLeavesOpenIsAsked() {
    const std::string sample = "Day,Amount\n03/04/2026,5.00\n";
    VERIFY_CONTAINS(draftOf(sample).problems.at(0), "--date-order");
    QVERIFY(draftOf(sample, {.options = {.date_order = DateOrder::mdy}}).problems.empty());
    VERIFY_CONTAINS(errorOf([] { draftOf("Day,Amount\n"); }), "at least one row");
  }

  void theLedgerRefusesAnOverdraftAndKeepsEachAccountsOrder() {
    const Files files = written([](const auto& folder) { return writeTemplate("ledger", folder); });
    const TestSite site(files);
    submitText(site, files.at("accounts.csv"), {.type = "opening", .key = {"account"}});
    const protocol::FileOptions transfers{.type = "transfer", .key = {"reference"}};
    QCOMPARE(submitText(site, files.at("sample.csv"), transfers).posted, 3);
    const auto result = submitText(site,
                                   "reference,from account,to account,amount\n"
                                   "a,3000,1000,125.51\nb,3000,1000,1\nc,2000,1000,580\n",
                                   transfers);
    QCOMPARE(result.stuck, 1);
    QCOMPARE(result.waiting, 1);
    VERIFY_CONTAINS(site.show("a", "transfer").why, "Account 3000 would be overdrawn");
    COMPARE_TEXT(site.sql("SELECT balance FROM account"), "282450 0 12550");
  }
};
DAYBOOK_TEST(NewSiteTest)

}  // namespace daybook::test

#include "new_site_test.moc"
