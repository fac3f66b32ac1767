#include <QRegularExpression>
#include <QTest>

#include <future>

#include "engine/protocol/upkeep.h"
#include "tests/durability/old_shop.h"
#include "tests/support/suite.h"

namespace daybook::test {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

// The writer waits for a checkpoint only at 8,000 frames. These tests write far more.
constexpr std::uintmax_t most_wal_bytes = 36'000'000;

class BackupTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void isOneVerifiedFileForTheOwnerAlone() {
    const TestSite site;
    const TestFolder shelf;
    site.submit(sale("1") + sale("2") + sale("3", "jam"));
    const auto backup = site.call(protocol::MakeBackup{shelf.path() / "a b é.db"});
    QVERIFY(backup.ok);
    QCOMPARE(backup.transactions, 3);
    COMPARE_TEXT(namesIn(shelf.path()), "a b é.db");
    QCOMPARE(backup.bytes, static_cast<std::int64_t>(fs::file_size(backup.file)));
    QCOMPARE(fs::status(backup.file).permissions(), fs::perms::owner_read | fs::perms::owner_write);
    QCOMPARE(protocol::MakeBackup::route.right, protocol::Right::own_site);

    site.submit(sale("4"));
    QCOMPARE(site.call(protocol::MakeBackup{backup.file}).transactions, 4);
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_journal WHERE subject = 'backup'"), "2");
  }

  void replacesNothingButABackup() {
    const TestSite site;
    const auto refusal = [&](const std::string& file) {
      return errorOf([&] { site.call(protocol::MakeBackup{file}); });
    };
    fs::create_symlink(site.folder() / "daybook.db", site.folder() / "link");
    for (const char* own : {"daybook.db", "daybook.db-wal", "daybook.lock", "link"}) {
      VERIFY_CONTAINS(refusal(own), "a name that the site itself uses");
    }
    VERIFY_CONTAINS(refusal("site.toml"), "exists and is not a backup");
    VERIFY_CONTAINS(refusal("logs"), "is a folder");
    VERIFY_CONTAINS(refusal("nowhere/a.db"), "there is no folder");
    COMPARE_TEXT(site.problems(), "");
  }

  // Each refused sale rolls a commit back, and the large ones force checkpoints during the copy.
  void isConsistentAndKeepsTheWalSmallWhileSalesPourIn() {
    const TestSite site;
    const TestFolder shelf;
    std::atomic<int> acknowledged = 0;
    std::atomic<bool> stop = false;
    std::uintmax_t largest_wal = 0;
    auto till = std::async(std::launch::async, [&] {
      Client client(site.folder());
      for (int next = 0; !stop && next < 4000; next += 2) {
        client.call(
            protocol::Submit{.body = bulkySale(next) + sale(std::to_string(next + 1), "A", 101)});
        acknowledged = next + 2;
        largest_wal = std::max(largest_wal, fs::file_size(site.folder() / "daybook.db-wal"));
      }
    });
    const auto stopping = qScopeGuard([&] { stop = true; });
    int made = 0;
    for (; till.wait_for(0s) != std::future_status::ready; ++made) {
      const int before = acknowledged;
      const auto backup = site.call(protocol::MakeBackup{shelf.path() / "b.db"});
      COMPARE_TEXT(joined(backup.problems), "");
      QVERIFY(backup.transactions >= before && backup.transactions % 2 == 0);
    }
    till.get();
    QVERIFY(made > 1);
    QVERIFY(fs::file_size(site.folder() / "daybook.db") > (100U << 20U));
    QVERIFY2(largest_wal < most_wal_bytes, qPrintable(QString::number(largest_wal)));
  }

  void aReaderHalfwayThroughTheRegisterDoesNotHoldTheWal() {
    const TestSite site;
    site.submit(sale("first") + sale("second"));
    Client reader(site.folder());
    const auto page = reader.call(protocol::ListRegister{.limit = 1});
    for (int key = 0; key < 1000; ++key) {
      site.submit(bulkySale(key));
    }
    QVERIFY(fs::file_size(site.folder() / "daybook.db-wal") < most_wal_bytes);
    COMPARE_TEXT(reader.call(protocol::ListRegister{.before = page.next}).rows.at(0).key, "first");
  }

  void aCopyThatFailsItsCheckLeavesTheLastGoodOne() {
    TestSite site;
    const TestFolder shelf;
    site.submit(sale("1"));
    site.call(protocol::MakeBackup{shelf.path() / "b.db"});
    const std::string good = shelf.read("b.db");
    site.stop();
    site.tamper("UPDATE daybook_log SET amount = 1");
    site.start();
    QVERIFY(!site.call(protocol::MakeBackup{shelf.path() / "b.db"}).ok);
    COMPARE_TEXT(namesIn(shelf.path()), "b.db b.db.unverified");
    QVERIFY(shelf.read("b.db") == good);
  }

  void isMadeDailyAndOnlyTheNewestAreKept() {
    TestSite site(Shop{.more = "[backup]\nat = \"02:00\"\nkeep = 2"}.files(),
                  "2026-03-02T12:00:00Z");
    site.files().write("backups/notes.db", "mine");
    site.files().write("backups/shop-2-20200101T020000Z.db", "another site's");
    for (const std::string date : {"2026-03-03", "2026-03-04", "2026-03-07"}) {
      site.clock().set(date + "T02:00:00Z");
      QTRY_VERIFY_WITH_TIMEOUT(factOf(site, "backup_date") == date, 20'000);
    }
    const QString names = QString::fromStdString(namesIn(site.folder() / "backups"));
    QVERIFY2(names.contains(QRegularExpression(
                 R"(^notes.db shop-1-20260304T\d{6}Z.db shop-1-20260307T\d{6}Z.db shop-2-\S+$)")),
             qPrintable(names));
  }

  void aDailyOneThatFailsIsRecordedAndTriedAgain() {
    TestSite site(Shop{.more = "[backup]\nat = \"02:00\"\nfolder = \"usb/daybook\""}.files(),
                  "2026-03-02T12:00:00Z");
    site.clock().set("2026-03-03T02:00:00Z");
    QTRY_VERIFY_WITH_TIMEOUT(!factOf(site, "backup_failure").empty(), 20'000);
    VERIFY_CONTAINS(factOf(site, "backup_failure"), "usb/daybook: No such file");
    fs::create_directory(site.folder() / "usb");
    site.clock().jump(16min);
    QTRY_VERIFY_WITH_TIMEOUT(factOf(site, "backup_failure").empty(), 20'000);
    VERIFY_CONTAINS(namesIn(site.folder() / "usb/daybook"), "shop-1-20260303T0216");
  }
};
DAYBOOK_TEST(BackupTest)

}  // namespace daybook::test

#include "backup_test.moc"
