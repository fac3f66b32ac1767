#include <fcntl.h>

#include <QTest>

#include "engine/protocol/days.h"
#include "engine/protocol/intakes.h"
#include "tests/intake/files.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

namespace fs = std::filesystem;

Files shopWith(const std::string& options) {
  return Shop{.more = "[intake.tills]\nfolder = \"inbox\"\nsettle = \"30ms\"\n" + options}.files();
}

const std::string by_receipt = "type = \"sale\"\ngroup_by = [\"receipt\"]\n";

std::string till(const std::string& receipt, const std::string& quantity = "1") {
  return fmt::format("receipt,item,quantity,price\n{},A,{},2.50\n", receipt, quantity);
}

protocol::IntakeStatus readAll(const TestSite& site) {
  return site.call(protocol::ReadIntakes{}).at(0);
}

}  // namespace

class FolderTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aDroppedFileIsPostedUnaskedAndMovesToDone() {
    const TestSite site(shopWith(by_receipt));
    site.files().write("inbox/monday.csv", till("r1"));
    site.files().write("inbox/web.jsonl", sale("w1"));
    QTRY_VERIFY(exists(site.folder() / "inbox/done/monday.csv") &&
                exists(site.folder() / "inbox/done/web.jsonl"));
    COMPARE_TEXT(site.show("r1").sender, "intake tills");
    QCOMPARE(site.drain().totals.posted, 2);
  }

  void aNameMayComeAgainAndNothingIsOverwrittenOrDoubled() {
    const TestSite site(shopWith(by_receipt));
    for (const char* receipt : {"r1", "r2", "r1"}) {
      site.files().write("inbox/sales.csv", till(receipt));
      readAll(site);
    }
    QCOMPARE(site.status().totals.accepted, 2);
    COMPARE_TEXT(site.files().read("inbox/done/sales [copy 2].csv"), till("r2"));
    COMPARE_TEXT(site.files().read("inbox/done/sales [copy 3].csv"), till("r1"));
  }

  void aCopyTakesTheNextNumberHoweverManyThereAre() {
    const TestSite site(shopWith(by_receipt));
    site.files().write("inbox/done/sales.csv", "");
    for (int copy = 2; copy <= 700; ++copy) {
      site.files().write(fmt::format("inbox/done/sales [copy {}].csv", copy), "");
    }
    site.files().write("inbox/sales.csv", till("r1"));
    readAll(site);
    COMPARE_TEXT(site.files().read("inbox/done/sales [copy 701].csv"), till("r1"));
  }

  void aFileIsNotReadWhileItsWriterHasItOpen() {
    const TestSite site(shopWith(by_receipt));
    fs::create_directory(site.folder() / "inbox");
    Descriptor file = Descriptor::open(site.folder() / "inbox/slow.csv", O_WRONLY | O_CREAT);
    file.write(till("r1"), "the first half");
    site.files().write("inbox/other.csv.part", till("r2"));
    site.files().write("inbox/.hidden.csv", till("r3"));
    QCOMPARE(readAll(site).unread, 1);
    QCOMPARE(site.status().totals.accepted, 0);

    file.write("r1,B,1,1\n", "the second half");
    file = {};
    QTRY_COMPARE(site.status().totals.accepted, 1);
    QCOMPARE(site.show("r1").lines, 2);
  }

  void aFileThatWasUnderWayIsCompletedAtTheNextStart() {
    TestSite site(shopWith("batch = true\n"));
    site.files().write("inbox/big.csv", manyRows(100'000, 1));
    QTRY_VERIFY_WITH_TIMEOUT(site.status().totals.accepted > 0, 60'000);
    site.restart();
    QCOMPARE(readAll(site).unread, 0);
    // As after a crash between the last commit and the move.
    site.stop();
    fs::rename(site.folder() / "inbox/done/big.csv", site.folder() / "inbox/reading/big.csv");
    site.start();
    QCOMPARE(readAll(site).rejected, 0);
    QCOMPARE(site.drain().totals.posted, 100'000);
    QCOMPARE(site.show("big.csv/100000").state, WorkState::posted);
    QVERIFY(exists(site.folder() / "inbox/done/big.csv"));
  }

  void aRejectedFileHasItsReasonsUntilSomebodyDealsWithIt() {
    const TestSite site(shopWith(by_receipt));
    site.files().write("inbox/a.csv", "receipt;item;quantity;price\nr1;A;1,000;1\n");
    site.files().write("inbox/b.csv", till("r2", "lots"));
    site.files().write("inbox/c.csv", till("r3"));
    QCOMPARE(readAll(site).rejected, 2);
    QCOMPARE(site.status().totals.accepted, 1);
    VERIFY_CONTAINS(site.files().read("inbox/rejected/a.csv.reasons.txt"),
                    R"(give decimal_mark = "point" for 1000)");

    site.apply(shopWith(by_receipt + "decimal_mark = \"comma\"\n"));
    site.call(protocol::RetryFile{"tills", "a.csv"});
    const protocol::IntakeStatus status = readAll(site);
    QCOMPARE(status.rejected, 1);
    VERIFY_CONTAINS(status.rejected_files.at(0).reasons, R"(row 2, column "quantity")");
    QCOMPARE(site.status().totals.accepted, 2);

    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::DismissFile{"tills", "b.csv", " "});
                    }),
                    "reason");
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::DismissFile{"tills", "../../site.toml", "x"});
                    }),
                    "not_found");
    site.call(protocol::DismissFile{"tills", "b.csv", "a test"});
    QCOMPARE(readAll(site).rejected, 0);
    QVERIFY(exists(site.folder() / "inbox/dismissed/b.csv.reasons.txt"));
    COMPARE_TEXT(site.call(protocol::ListJournal{}).front().detail, "a test");
  }

  void anUnreadOrRejectedFileFailsTheDaysCheck() {
    const TestSite site(shopWith(by_receipt));
    const auto failures = [&] {
      std::string all;
      for (const auto& failure : site.call(protocol::CheckDay{}).failures) {
        all += failure.message;
      }
      return all;
    };
    fs::create_directory(site.folder() / "inbox");
    Descriptor file = Descriptor::open(site.folder() / "inbox/a.csv", O_WRONLY | O_CREAT);
    file.write(till("r1", "lots"), "a.csv");
    VERIFY_CONTAINS(failures(), R"(The intake tills has not yet read the file "a.csv")");
    file = {};
    readAll(site);
    VERIFY_CONTAINS(failures(), R"(The intake tills rejected the file "a.csv")");
    fs::remove(site.folder() / "inbox/rejected/a.csv");
    COMPARE_TEXT(failures(), "");
  }

  void aLinkIsNotFollowed() {
    const TestSite site(shopWith(by_receipt));
    site.files().write("private.csv", till("r1"));
    fs::create_directory(site.folder() / "inbox");
    fs::create_symlink(site.folder() / "private.csv", site.folder() / "inbox/link.csv");
    VERIFY_CONTAINS(readAll(site).rejected_files.at(0).reasons, "link");
    QCOMPARE(site.status().totals.accepted, 0);
  }

  void intakesShareAFolderByTheirPatterns() {
    const TestSite site(shopWith(by_receipt + R"(pattern = "till-*.csv"
      [intake.web]
      folder = "./inbox/"
      settle = "1ms"
      pattern = "web-*"
      key = "order"
      columns.quantity = "Qty")"));
    site.files().write("inbox/TILL-1.CSV", till("r1"));
    site.files().write("inbox/web-1.csv", "order,item,qty,price\no1,B,2,1\n");
    site.files().write("inbox/readme.txt", "Drop files here");
    readAll(site);
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register ORDER BY key"), "o1 r1");
    QVERIFY(exists(site.folder() / "inbox/readme.txt"));
  }

  void aWrongDefinitionIsRefusedWithItsLine() {
    const TestSite site;
    const auto refusal = [&](const Files& files) { return errorOf([&] { site.apply(files); }); };
    VERIFY_CONTAINS(refusal(shopWith(by_receipt + "batch = true")), "group_by = [COLUMNS]");
    VERIFY_CONTAINS(refusal(shopWith("type = \"sail\"")), "there is no [type.sail]");
    VERIFY_CONTAINS(refusal(shopWith("encoding = \"morse\"")), "site.toml:");
    VERIFY_CONTAINS(refusal(shopWith("[intake.b]\nfolder = \"inbox\"")), "takes all those files");
    VERIFY_CONTAINS(refusal(Shop{.more = "[intake.a]\nfolder = \"./\""}.files()), "of its own");
  }

  void theSitesOwnFolderIsNeverEmptied() {
    const TestSite site;
    site.apply(Shop{.more = fmt::format("[intake.a]\nsettle = \"1ms\"\nfolder = \"{}\"",
                                        site.folder().string())}
                   .files());
    VERIFY_CONTAINS(readAll(site).fault.value_or(""), "the site's own folder");
    QVERIFY(exists(site.folder() / "site.toml"));
  }

  void anIntakesKeysAreSuggestedForAFileThatIsSubmittedByHand() {
    const TestSite site(shopWith(R"(group_by = ["till", "day"])"));
    const auto suggested = [&](const char* head) {
      return joined(site.call(protocol::OutlineFile{.body = head}).suggested.group_by);
    };
    COMPARE_TEXT(suggested("Receipt,Day,Till,item\n1,Mon,2,A\n"), "Till, Day");
    COMPARE_TEXT(suggested("Receipt No,Till,item\n1,2,A\n"), "Till, Receipt No");
  }
};
DAYBOOK_TEST(FolderTest)

}  // namespace daybook::test

#include "folder_test.moc"
