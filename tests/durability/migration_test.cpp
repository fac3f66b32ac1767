// No older format exists, so these tests make up two, -1 and 0, and the steps from them.
#include "engine/store/migration.h"

#include <sys/wait.h>

#include <QTest>

#include <array>
#include <csignal>

#include "engine/store/format.h"
#include "engine/upkeep/replacement.h"
#include "tests/durability/old_shop.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

void renameStock(Database& db) {
  db.execute("ALTER TABLE item RENAME stock TO on_hand");
}

void countInPence(Database& db) {
  db.execute("UPDATE item SET sales = sales * 100");
}

void failHalfWay(Database& db) {
  countInPence(db);
  db.execute("UPDATE item SET sales = NULL");
}

void dieHalfWay(Database& db) {
  countInPence(db);
  db.execute("PRAGMA cache_size = 1; CREATE TABLE spilt AS SELECT zeroblob(1000000)");
  std::raise(SIGKILL);
}

constexpr std::array<Migration, 2> sound_steps{renameStock, countInPence};
constexpr std::int64_t oldest_format = format_version - 2;

// Stopped, with one sale posted and one waiting.
struct OldFormatSite : TestSite {
  OldFormatSite() {
    submit(sale("posted", "A", 2), protocol::WaitFor::posted);
    call(protocol::CancelMonitor{"sales"});
    submit(sale("waiting", "A", 2));
    stop();
    tamper(
        fmt::format("ALTER TABLE item RENAME on_hand TO stock; "
                    "UPDATE item SET sales = sales / 100; PRAGMA user_version = {}",
                    oldest_format));
  }

  std::filesystem::path backup() const {
    return folder() / fmt::format("daybook-format-{}.db", oldest_format);
  }

  std::string migrateBy(Migrations steps) const {
    return errorOf([&] {
      Database db(folder() / "daybook.db", Database::Access::write);
      backUpAndMigrate(db, steps);
    });
  }

  // "STEPS TO GO|SALES OF A"
  std::string progress() const {
    return sql(fmt::format(
        "SELECT {} - user_version, sales FROM pragma_user_version, item WHERE code = 'A'",
        format_version));
  }

  // What `verify` finds, and then the item, once the engine has posted what waited.
  std::string finishWork() {
    start();
    call(protocol::InitiateMonitor{"sales"});
    drain();
    return problems() + sql("SELECT on_hand, sales FROM item WHERE code = 'A'");
  }
};

}  // namespace

class MigrationTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSiteIsBackedUpAndThenMigratedOnce() {
    OldFormatSite site;
    COMPARE_TEXT(site.migrateBy(sound_steps), "no error");
    QCOMPARE(kindOfFile(site.backup()), FileKind::backup);
    using std::filesystem::perms;
    QCOMPARE(std::filesystem::status(site.backup()).permissions(),
             perms::owner_read | perms::owner_write);
    Database backup(site.backup(), Database::Access::read);
    QCOMPARE(formatOf(backup), oldest_format);
    QCOMPARE(backup.value<std::int64_t>("SELECT stock FROM item WHERE code = 'A'"), 98);

    COMPARE_TEXT(site.migrateBy(sound_steps), "no error");
    COMPARE_TEXT(site.finishWork(), "96|1000");
    QVERIFY(!exists(site.folder() / fmt::format("daybook-format-{}.db", format_version)));
  }

  void aStepThatFailsLeavesNoHalfAndTheNextTryGoesOnFromThere() {
    OldFormatSite site;
    const std::string error = site.migrateBy(std::array<Migration, 2>{renameStock, failHalfWay});
    VERIFY_CONTAINS(error, fmt::format("from format {} to {}: NOT NULL constraint failed",
                                       format_version - 1, format_version));
    VERIFY_CONTAINS(error, site.backup().string());
    COMPARE_TEXT(site.progress(), "1|5");

    const std::string original = site.files().read(site.backup());
    COMPARE_TEXT(site.migrateBy(sound_steps), "no error");
    QVERIFY(site.files().read(site.backup()) == original);
    COMPARE_TEXT(site.finishWork(), "96|1000");
  }

  void aKillDuringAStepLeavesNoHalf() {
    OldFormatSite site;
    const pid_t child = ::fork();
    if (child == 0) {
      site.migrateBy(std::array<Migration, 2>{renameStock, dieHalfWay});
      ::_exit(0);
    }
    int status = 0;
    QCOMPARE(::waitpid(child, &status, 0), child);
    QVERIFY(WIFSIGNALED(status));
    COMPARE_TEXT(site.progress(), "1|5");
    COMPARE_TEXT(site.migrateBy(sound_steps), "no error");
    COMPARE_TEXT(site.finishWork(), "96|1000");
  }

  void withoutAGoodBackupNoStepRuns() {
    const OldFormatSite site;
    create_directory(site.backup());
    VERIFY_CONTAINS(site.migrateBy(sound_steps), "cannot write " + site.backup().string());
    COMPARE_TEXT(site.progress(), "2|5");

    std::filesystem::remove(site.backup());
    damageTable(site, "daybook_journal");
    VERIFY_CONTAINS(site.migrateBy(sound_steps), "daybook.db is damaged");
    COMPARE_TEXT(site.progress(), "2|5");
    QVERIFY(!exists(site.backup()));
  }

  void anOlderBackupIsMigratedAsItIsRestored() {
    OldFormatSite site;
    COMPARE_TEXT(site.migrateBy(sound_steps), "no error");
    COMPARE_TEXT(site.finishWork(), "96|1000");
    site.stop();
    const std::string original = site.files().read(site.backup());
    const auto restore = [&](Migrations steps) {
      return errorOf([&] { replaceDatabase(site.folder(), site.backup(), steps); });
    };
    VERIFY_CONTAINS(restore(std::array<Migration, 2>{renameStock, failHalfWay}),
                    site.backup().string() + " cannot be migrated");
    COMPARE_TEXT(site.progress(), "0|1000");

    COMPARE_TEXT(restore(sound_steps), "no error");
    COMPARE_TEXT(site.progress(), "0|500");
    QVERIFY(site.files().read(site.backup()) == original);
    COMPARE_TEXT(site.finishWork(), "96|1000");
  }

  void theEngineRefusesAFormatThatItHasNoStepsFrom() {
    TestSite site;
    site.stop();
    site.tamper("PRAGMA user_version = 0");
    const std::string before = site.files().read("daybook.db");
    VERIFY_CONTAINS(errorOf([&] { site.start(); }), "has format 0, and this Daybook reads none");
    QVERIFY(site.files().read("daybook.db") == before);
  }
};
DAYBOOK_TEST(MigrationTest)

}  // namespace daybook::test

#include "migration_test.moc"
