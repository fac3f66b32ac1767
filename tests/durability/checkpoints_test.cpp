// A second thread copies the WAL into the database while commits go on.
#include "engine/store/checkpoints.h"

#include <QTest>

#include "engine/store/schema.h"
#include "tests/durability/unreliable_disk.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

// A store with no engine, whose commits fill the WAL quickly.
class BareStore {
 public:
  explicit BareStore(const std::filesystem::path& folder)
      : file_(folder / "daybook.db"), db_(file_, Database::Access::write) {
    prepareStore(db_);
    db_.execute("CREATE TABLE IF NOT EXISTS filler (id INTEGER PRIMARY KEY, text TEXT)");
    checkpoints_.emplace(db_, file_);
  }

  // Some 100 pages, and a change to an old one.
  void commit() {
    db_.execute(R"(BEGIN;
        INSERT INTO filler (text) VALUES (printf('%.400000c', 'x'));
        REPLACE INTO daybook_facts SELECT 'commits', max(id) FROM filler;
        COMMIT)");
  }

  std::int64_t commits() { return storedFact<std::int64_t>(db_, "commits").value_or(0); }
  bool isSound() {
    return db_.value<std::string>("PRAGMA integrity_check") == "ok" &&
           db_.value<std::int64_t>(
               "SELECT count(*) FROM filler WHERE text = printf('%.400000c', 'x')") == commits();
  }

 private:
  std::filesystem::path file_;
  Database db_;
  std::optional<Checkpoints> checkpoints_;
};

class CheckpointsTest : public QObject {
  Q_OBJECT

  UnreliableDisk& disk_ = UnreliableDisk::instance();

  void watchNew(const TestFolder& folder, std::uint32_t seed) {
    folder.write("daybook.db", "");
    BareStore(folder.path()).commit();
    disk_.watch(folder.path(), seed);
  }

 private Q_SLOTS:
  void theWalStartsAgainThoughCommitsNeverPause() {
    const TestFolder folder;
    folder.write("daybook.db", "");
    BareStore store(folder.path());
    for (int commit = 0; commit < 300; ++commit) {
      store.commit();
    }
    QCOMPARE_LT(std::filesystem::file_size(folder.path() / "daybook.db-wal"), 36'000'000U);
    QVERIFY(store.isSound());
  }

  void aCrashDuringOrAfterOneLosesNoCommit() {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      const TestFolder folder;
      watchNew(folder, seed);
      std::int64_t acknowledged = 1;
      {
        BareStore store(folder.path());
        // The first pass writes its pages from about the 400th operation to the 4,000th.
        disk_.plan(UnreliableDisk::Fault::power_cut, static_cast<int>(600 + seed * 900));
        for (store.commit(); !disk_.hasCrashed(); store.commit()) {
          ++acknowledged;
        }
      }
      disk_.reboot();
      BareStore store(folder.path());
      QCOMPARE_GE(store.commits(), acknowledged);
      QVERIFY(store.isSound());
    }
  }

  void pagesThatAFailedSyncDroppedAreCopiedAgain() {
    const TestFolder folder;
    watchNew(folder, 1);
    {
      BareStore store(folder.path());
      disk_.loseNextCheckpoint();
      // A reader of an earlier commit makes sure that the first checkpoint is of a part only.
      std::optional<Database> reader(std::in_place, folder.path() / "daybook.db",
                                     Database::Access::read);
      for (int commit = 0; commit < 150; ++commit) {
        store.commit();
        if (commit == 20) {
          reader->execute("BEGIN; SELECT 1 FROM daybook_facts");
        } else if (disk_.hasLostCheckpoint()) {
          reader.reset();
        }
      }
      QVERIFY(disk_.hasLostCheckpoint());
      disk_.crashNow(UnreliableDisk::Fault::power_cut);
    }
    disk_.reboot();
    BareStore store(folder.path());
    QCOMPARE(store.commits(), 151);
    QVERIFY(store.isSound());
  }
};
DAYBOOK_TEST(CheckpointsTest)

}  // namespace daybook::test

#include "checkpoints_test.moc"
