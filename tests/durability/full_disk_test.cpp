// A real, small file system, which only this process and its children see.
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <QTest>

#include <csignal>
#include <fstream>

#include "engine/protocol/definition_files.h"
#include "engine/protocol/upkeep.h"
#include "tests/durability/old_shop.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace daybook::test {

namespace fs = std::filesystem;

namespace {

bool takeOwnMounts() {
  const std::string user = fmt::format("{0} {0} 1", ::geteuid());
  const std::string group = fmt::format("{0} {0} 1", ::getegid());
  if (::unshare(CLONE_NEWNS) != 0) {
    if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) {
      return false;
    }
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/gid_map") << group;
  }
  return ::mount("none", "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

class SmallDiskSite : public TestSite {
 public:
  SmallDiskSite() : TestSite(Shop{.more = chargeDefinitions("run = \"PROBE.so\"")}.files()) {
    stop();
    const TestFolder aside;
    fs::copy(folder(), aside.path(), fs::copy_options::recursive);
    if (::mount("none", folder().c_str(), "tmpfs", 0, "size=32m") != 0) {
      failWithErrno(ErrorCode::internal, "mount");
    }
    fs::copy(aside.path(), folder(), fs::copy_options::recursive);
    installFixture(folder(), "PROBE.so");
    start();
  }
  SmallDiskSite(const SmallDiskSite&) = delete;
  SmallDiskSite& operator=(const SmallDiskSite&) = delete;
  ~SmallDiskSite() {
    stop();
    ::umount2(folder().c_str(), MNT_DETACH);
  }

  // While an engine is there and idle. The WAL is grown ahead of its use, and would have room for
  // the next commits.
  void trimWal() const { tamper("SELECT * FROM daybook_facts; PRAGMA wal_checkpoint(TRUNCATE)"); }
  void fill() const {
    trimWal();
    fillUnattended();
  }
  void fillUnattended() const {
    for (std::ofstream filler(folder() / "filler", std::ios::app); filler;) {
      filler << std::string(4096, 'f') << std::flush;
    }
  }
  void makeRoom() const { fs::remove(folder() / "filler"); }
  bool isFull() const {
    return status().fault.value_or("").find("disk is full") != std::string::npos;
  }
  Launch command(const QStringList& words) const {
    return {programFolder() + "/daybookctl", QStringList{"-s", folder().c_str()} + words};
  }
};

}  // namespace

class FullDiskTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() {
    if (!takeOwnMounts()) {
      QSKIP("this system does not let a process have mounts of its own");
    }
  }

  void sendersAreRefusedAndTheFaultClearsByItself() {
    const SmallDiskSite site;
    site.submit(sale("1"));
    site.fill();
    COMPARE_TEXT(
        errorOf([&] { site.submit(sale("2")); }),
        "unavailable: daybook.db: the disk is full, so nothing can be stored until there is room");
    QVERIFY(site.isFull());
    QCOMPARE(site.status().totals.accepted, 1);
    QCOMPARE(site.show("1").state, WorkState::posted);
    const TestFolder other_disk;
    QVERIFY(site.call(protocol::MakeBackup{other_disk.path() / "b.db"}).ok);
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::MakeBackup{"b.db"}); }), "too little room");
    QVERIFY(!fs::exists(site.folder() / "b.db.draft"));

    site.makeRoom();
    QTRY_VERIFY_WITH_TIMEOUT(!site.status().fault, 20'000);
    QCOMPARE(site.submit(sale("2")).posted, 1);
    COMPARE_TEXT(site.problems(), "");
  }

  void definitionsThatCannotBeSavedChangeNothing() {
    const SmallDiskSite site;
    site.files().write("post.sql", "SELECT refuse('closed');");
    site.fill();
    VERIFY_CONTAINS(errorOf([&] { site.apply(); }), "disk is full");
    site.makeRoom();
    QCOMPARE(site.submit(sale("1")).posted, 1);
    QCOMPARE(site.apply().version, 2);
  }

  void anEditThatCannotBeSavedLeavesItsFile() {
    const SmallDiskSite site;
    const std::string was = site.files().read("post.sql");
    const protocol::SaveDefinitions edit{{{{"post.sql", was + "-- edited"}, was}}};
    site.fill();
    VERIFY_CONTAINS(errorOf([&] { site.call(edit); }), "No space left");
    COMPARE_TEXT(site.files().read("post.sql"), was);
    site.makeRoom();
    QCOMPARE(site.call(edit).version, 2);
  }

  void aBacklogThatFillsTheDiskIsPostedOnceThereIsRoom() {
    const SmallDiskSite site;
    site.call(protocol::CancelMonitor{"sales"});
    for (std::size_t rush = 0; rush < 5; ++rush) {
      site.submit(rushOfSales(rush));
    }
    site.fill();
    // Room for the monitor's start, and not for its work.
    fs::resize_file(site.folder() / "filler", fs::file_size(site.folder() / "filler") - 200'000);
    site.call(protocol::InitiateMonitor{"sales"});
    // Looked at only once more, it may have found room for a smaller commit.
    QVERIFY(QTest::qWaitFor([&] { return site.isFull(); }, 20'000));
    QCOMPARE_GT(site.status().totals.waiting, 0);
    site.makeRoom();
    QTRY_COMPARE_WITH_TIMEOUT(site.status().totals.posted, 5L * sales_a_rush, 20'000);
    COMPARE_TEXT(site.problems(), "");
  }

  void aFinishedCallIsRecordedLaterAndNotMadeAgain() {
    const SmallDiskSite site;
    site.submit(charge("wait:go") + charge("second"));
    QTRY_COMPARE_WITH_TIMEOUT(probeCalls(site.folder()).size(), 1, 20'000);
    site.fill();
    site.files().write("go", "");
    QTRY_VERIFY_WITH_TIMEOUT(site.isFull(), 20'000);
    site.makeRoom();
    QTRY_COMPARE_WITH_TIMEOUT(site.status().totals.posted, 2, 20'000);
    QCOMPARE(probeCalls(site.folder()).size(), 2);
  }

  void anEngineStartsAnswersAndStops() {
    SmallDiskSite site;
    site.call(protocol::CancelMonitor{"sales"});
    site.submit(sale("1"));
    site.stop();
    site.fillUnattended();
    QCOMPARE(runProgram(site.command({"status", "--json"})).succeeded().json()["totals"]["waiting"],
             1);
    Program engine(site.command({"serve"}));
    QCOMPARE(engine.readLine(), "ready");
    QVERIFY(runProgram(site.command({"status"})).succeeded().out.contains("disk is full"));
    QCOMPARE(engine.endWith(SIGTERM).status, 0);

    site.start();
    QVERIFY(site.isFull());
    site.makeRoom();
    QTRY_VERIFY_WITH_TIMEOUT(!site.status().fault, 20'000);
    site.call(protocol::InitiateMonitor{"sales"});
    QTRY_COMPARE_WITH_TIMEOUT(site.status().totals.posted, 1, 20'000);
  }

  void aKilledEnginesCallIsSettledOnceThereIsRoom() {
    SmallDiskSite site;
    site.stop();
    Program engine(site.command({"serve"}));
    QCOMPARE(engine.readLine(), "ready");
    Client(site.folder()).call(protocol::Submit{.body = charge("hang")});
    QTRY_COMPARE_WITH_TIMEOUT(probeCalls(site.folder()).size(), 1, 20'000);
    site.trimWal();
    engine.endWith(SIGKILL);
    site.fillUnattended();
    QVERIFY(runProgram(site.command({"drain"})).err.contains("disk is full"));
    site.start();
    site.makeRoom();
    QTRY_COMPARE_WITH_TIMEOUT(site.status().totals.stuck, 1, 20'000);
    QCOMPARE(probeCalls(site.folder()).size(), 1);
  }
};
DAYBOOK_TEST(FullDiskTest)

}  // namespace daybook::test

#include "full_disk_test.moc"
