#include <QTest>

#include "engine/protocol/monitors.h"
#include "tests/intake/files.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

const std::string receipts =
    "Receipt,Item,Quantity,Price,Till\n"
    "r1,A,1,2.50,7\n"
    "r2,B,2,1.00,7\n"
    "r1,B,3,1.00,7\n";
const protocol::FileOptions grouped_by_receipt{.group_by = {"receipt"}};

std::string refusal(const TestSite& site, std::string_view text,
                    const protocol::FileOptions& options = grouped_by_receipt) {
  return errorOf([&] { submitText(site, text, options); });
}

}  // namespace

class UploadTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void rowsThatShareAKeyAreOneTransactionWhereverTheyStand() {
    const TestSite site;
    const auto result = submitText(site, receipts, grouped_by_receipt);
    QCOMPARE(result.accepted, 2);
    QCOMPARE(result.posted, 2);
    QCOMPARE(result.lines, 3);
    COMPARE_TEXT(result.amount.text, "7.50");
    QCOMPARE(result.ignored_columns, std::vector<std::string>{"Till"});
    COMPARE_TEXT(site.sql("SELECT key, amount FROM daybook_register"), "r1|550 r2|200");
    COMPARE_TEXT(site.sql("SELECT code, on_hand FROM item"), "A|99 B|95");
    COMPARE_TEXT(site.call(protocol::ListJournal{}).front().subject, "file sales.csv");
  }

  void anotherFormOfTheFileIsAllDuplicates() {
    const TestSite site;
    submitText(site, receipts, grouped_by_receipt);
    for (const char* form : {"Sales\r\n\r\nPRICE;quantity;item;receipt\r\n£2,50;1;A;r1\r\n1;3,0;B;"
                             "r1\r\n1;2;B;r2\r\n"}) {
      QCOMPARE(submitText(site, form, grouped_by_receipt).duplicates, 2);
    }
    QCOMPARE(submitText(site, "\xef\xbb\xbf" + sale("r2", "B", 2, "1"), {}).duplicates, 1);
    QCOMPARE(site.status().totals.accepted, 2);
  }

  void keysComeFromColumnsOrABatchName() {
    const TestSite site;
    const std::string rows = "a,b,item,quantity,price\nx/y,z,A,1,1\n\nx,y/z,A,1,1\n";
    submitText(site, rows, {.key = {"a", "b"}});
    submitText(site, rows, {.key = {"a"}});
    submitText(site, rows, {.batch = "monday"});
    submitText(site, "item,quantity,price\nA,2.0,1\n", {.key = {"Quantity"}});
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register"),
                 "x%2Fy/z x/y%2Fz x/y x monday/1 monday/2 2");
    VERIFY_CONTAINS(refusal(site, rows, {}), "usage: sales.csv: say where the keys come from");
  }

  void aColumnMayStandForAFieldOfAnotherName() {
    const TestSite site;
    const std::string rows = "SKU,Qty,price\nA,4,1\n";
    submitText(site, rows, {.batch = "b", .columns = {"item=sku", "quantity=Qty"}});
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item WHERE code = 'A'"), "96");
    VERIFY_CONTAINS(
        refusal(site, rows, {.batch = "c", .columns = {"item=sku", "quantity=Qty", "note=Memo"}}),
        "no column for \"Memo\"");
  }

  void theDateComesFromAnOptionOrAColumn() {
    const TestSite site(Shop().files(), "2026-07-01T12:00:00Z");
    const std::string header = "receipt,at,item,quantity,price\n";
    const protocol::FileOptions dated{.group_by = {"receipt"}, .date_column = "At"};
    submitText(site, header + "a,30/06/2026 23:30,A,1,1\nb,2026-06-30T23:30:00Z,A,1,1\n", dated);
    submitText(site, header + "c,,A,1,1\n",
               {.key = {"receipt"}, .date = Date::parse("2026-03-01")});
    COMPARE_TEXT(site.sql("SELECT own_date FROM daybook_register"),
                 "2026-06-30 2026-07-01 2026-03-01");
    VERIFY_CONTAINS(refusal(site, header + "d,2026-06-29,A,1,1\nd,2026-06-30,A,1,1\n", dated),
                    "row 3: the key \"d\" is also in row 2, with another date");
    VERIFY_CONTAINS(refusal(site, header + "e,2026-07-02,A,1,1\nf,2026-07-03,A,1,1\n", dated),
                    "row 3: date: 2026-07-03 is later than tomorrow");
    QCOMPARE(site.status().totals.accepted, 3);
  }

  void oneBadRowAtTheEndStoresNothing() {
    const TestSite site;
    site.submit(sale("old"));
    const std::string good = manyRows(30'000, 30'000);
    const protocol::FileOptions keyed{.key = {"receipt"}};
    COMPARE_TEXT(refusal(site, good + "x,A,many,1,\n-y,A,1,1,\n", keyed),
                 "invalid: sales.csv: row 30002, column \"quantity\": \"many\" is not a number\n"
                 "sales.csv: row 30003: key: \"-y\" must not start with a hyphen or have a control "
                 "character");
    VERIFY_CONTAINS(
        refusal(site, good + "old,B,1,1,\n", keyed),
        "conflict: sales.csv: row 30002: sale \"old\" was sent before with other values");
    VERIFY_CONTAINS(refusal(site, good + "r0,B,1,1,\n", keyed),
                    "conflict: sales.csv: row 30002: the key \"r0\" is also in row 2");
    VERIFY_CONTAINS(refusal(site, manyRows(40'002, 2)), "20,000 lines at most");
    VERIFY_CONTAINS(refusal(site, sale("j1") + sale("j2", "A", 1, "1.234"), {}), "line 2");
    VERIFY_CONTAINS(refusal(site, "[" + sale("j1"), {}), "ends before the array is closed");
    VERIFY_CONTAINS(refusal(site, "// Monday\n" + sale("j1"), {}), "line 1: not valid JSON");
    VERIFY_CONTAINS(refusal(site, "", {}), "the file is empty");
    QCOMPARE(site.status().totals.accepted, 1);
  }

  void aRowThatIsRepeatedExactlyIsADuplicate() {
    const TestSite site;
    const auto result = submitText(site, sale("a") + sale("b") + sale("a"), {});
    QCOMPARE(result.accepted, 2);
    QCOMPARE(result.duplicates, 1);
  }

  void scatteredGroupsOfALargeFileKeepTheirLinesInOrder() {
    const TestSite site;
    const auto result = submitText(site, manyRows(150'000, 50'000), grouped_by_receipt);
    QCOMPARE(result.accepted, 50'000);
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_register WHERE json_array_length(data) = 3 "
                          "AND data ->> '$[2].note' = 'line ' || (substr(key, 2) + 100000)"),
                 "50000");
    COMPARE_TEXT(site.problems(), "");
  }

  void anInterruptedFileIsCompletedBySubmittingItAgain() {
    TestSite site;
    const std::string rows = manyRows(200'000, 200'000);
    const std::string upload = site.call(protocol::BeginUpload{"big.csv"}).upload;
    site.call(protocol::AppendUpload{upload, rows});
    site.call(protocol::SubmitUpload{grouped_by_receipt, upload});
    QTRY_VERIFY_WITH_TIMEOUT(site.status().totals.accepted > 0, 60'000);
    site.restart();
    const std::int64_t before = site.status().totals.accepted;
    const auto again = submitText(site, rows, grouped_by_receipt);
    QCOMPARE(again.duplicates, before);
    QCOMPARE(again.accepted, 200'000 - before);
    QCOMPARE(site.drain().totals.posted, 200'000);
    COMPARE_TEXT(site.problems(), "");
  }

  void theWaitTellsWhatIsStuckAndEndsAtAStoppedMonitor() {
    const std::string rows = receipts + "r3,Z,1,1,7\n";
    const auto result = submitText(TestSite(), rows, grouped_by_receipt);
    QCOMPARE(result.posted, 2);
    QCOMPARE(result.stuck, 1);
    QCOMPARE(
        submitText(TestSite(Shop{.queue = "autostart = false"}.files()), rows, grouped_by_receipt)
            .waiting,
        3);
  }

  void aDryRunPreviewsAndStoresNothing() {
    const TestSite site;
    site.submit(sale("r2", "B", 2, "1"));
    const protocol::FileOptions dry{.group_by = {"receipt"}, .dry_run = true};
    const auto result = submitText(site, receipts, dry);
    QCOMPARE(result.preview->fresh, 1);
    QCOMPARE(result.duplicates, 1);
    COMPARE_TEXT(result.preview->transactions.at(0).amount.text, "5.50");
    QVERIFY(result.preview->transactions.at(1).duplicate);
    COMPARE_TEXT(result.preview->columns.at(2).example, "2.50");
    COMPARE_TEXT(result.preview->columns.at(2).read_as, "2.5");

    const auto open = *submitText(site, "receipt;item;quantity;price\nr;A;1,000;1\n", dry).preview;
    QVERIFY(open.columns.at(1).open);
    VERIFY_CONTAINS(open.problems.at(0), "--decimal-mark");
    QCOMPARE(site.status().totals.accepted, 1);
  }

  void aCancelledUploadIsGoneAndLeavesNoFile() {
    const TestSite site;
    const std::string upload = site.call(protocol::BeginUpload{"x"}).upload;
    site.call(protocol::AppendUpload{upload, receipts});
    for (const auto& entry : std::filesystem::directory_iterator(site.folder())) {
      QVERIFY(!entry.path().filename().string().starts_with(".scratch"));
    }
    site.call(protocol::CancelUpload{upload});
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::SubmitUpload{grouped_by_receipt, upload});
                    }),
                    "not_found");
  }

  void aTimeThatIsBeyondTheCalendarInTheSitesZoneIsRefused() {
    const TestSite site;
    for (const std::string time : {"0001-01-01T00:00:00+02:00", "9999-12-31T23:59:59-05:00"}) {
      const std::string text = "receipt,item,quantity,price,sold\nr1,A,1,2.50," + time + '\n';
      VERIFY_CONTAINS(
          errorOf([&] { submitText(site, text, {.key = {"receipt"}, .date_column = "sold"}); }),
          R"(row 2, column "sold": the date falls outside the years 1 to 9999)");
    }
    QCOMPARE(site.status().totals.accepted, 0);
  }

  void theOutlineNeedsOnlyTheFirstBytes() {
    const TestSite site;
    const auto outline =
        site.call(protocol::OutlineFile{.body = "Title\nTill;Item\n1;\"cut sh\xc3"});
    QCOMPARE(outline.columns, (std::vector<std::string>{"Till", "Item"}));
    QCOMPARE(site.call(protocol::OutlineFile{.body = "[\n{\"a"}).format,
             protocol::FileFormat::json);
  }
};
DAYBOOK_TEST(UploadTest)

}  // namespace daybook::test

#include "upload_test.moc"
