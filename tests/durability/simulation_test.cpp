// DAYBOOK_SEED is the first seed, and DAYBOOK_SEEDS how many to run.
#include "tests/durability/simulation.h"

#include <QTest>

#include "tests/durability/old_shop.h"
#include "tests/durability/unreliable_disk.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

class SimulationTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  // A row for each seed, because Qt Test gives each row only five minutes.
  void nothingAcknowledgedIsLostOrDoubled_data() {
    QTest::addColumn<std::uint32_t>("seed");
    const std::uint32_t first = qEnvironmentVariable("DAYBOOK_SEED", "1").toUInt();
    const std::uint32_t seeds = qEnvironmentVariable("DAYBOOK_SEEDS", "8").toUInt();
    for (std::uint32_t seed = first; seed < first + seeds; ++seed) {
      QTest::addRow("%u", seed) << seed;
    }
  }
  void nothingAcknowledgedIsLostOrDoubled() {
    QFETCH(const std::uint32_t, seed);
    const SimulationCounts before = counts_;
    if (const std::string failure = simulate(seed, counts_); !failure.empty()) {
      std::puts(failure.c_str());
      QFAIL(qPrintable(QString("replay it with DAYBOOK_SEED=%1 DAYBOOK_SEEDS=1").arg(seed)));
    }
    QVERIFY(counts_.power_cuts > before.power_cuts && counts_.acknowledged > before.acknowledged);
  }

  void withoutTheSyncItFailsAndTheSeedReplays() {
    UnreliableDisk::instance().ignoreSyncs(true);
    const auto mend = qScopeGuard([] { UnreliableDisk::instance().ignoreSyncs(false); });
    SimulationCounts counts;
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
      const std::string failure = simulate(seed, counts);
      VERIFY_CONTAINS(failure, "POWER CUT");
      qInfo() << failure.substr(failure.rfind("\nseed") + 1, 100).c_str();
      // Where the disk tears a commit depends on its size, and that on the clock, so only the
      // first life is sure to be the same to the letter.
      const std::size_t first_life = failure.find('\n', 1);
      COMPARE_TEXT(simulate(seed, counts).substr(0, first_life), failure.substr(0, first_life));
    }
  }

  // The eighth run begins a merge, and the ninth ends it. Each fault is tried at every write and
  // sync of both commits in turn, until one gets through.
  void aFaultAtEachWriteOfAMergeLosesNoKey_data() {
    QTest::addColumn<int>("kind");
    QTest::newRow("power cut") << static_cast<int>(UnreliableDisk::Fault::power_cut);
    QTest::newRow("error") << static_cast<int>(UnreliableDisk::Fault::error);
  }
  void aFaultAtEachWriteOfAMergeLosesNoKey() {
    QFETCH(const int, kind);
    const auto fault = static_cast<UnreliableDisk::Fault>(kind);
    UnreliableDisk& disk = UnreliableDisk::instance();
    TestSite site;
    std::string sent;
    for (std::size_t rush = 1; rush < 8; ++rush) {
      site.submit(rushOfSales(rush));
      sent += rushOfSales(rush);
    }
    site.drain();
    site.stop();
    disk.watch(site.folder(), 1);
    site.start();
    for (const std::size_t rush : {8U, 9U}) {
      // On a slow machine some of the last rush is still queued, and its commits would take the
      // fault.
      site.drain();
      int operations = 0;
      for (; !storedRushes(site).contains(rush); ++operations) {
        disk.plan(fault, operations);
        const bool acknowledged =
            errorOf([&] { site.submit(rushOfSales(rush)); }) == "no error" && !disk.hasCrashed();
        // After an error the same engine goes on, and must have forgotten the merge.
        if (fault == UnreliableDisk::Fault::power_cut || acknowledged) {
          disk.crashNow(UnreliableDisk::Fault::power_cut);
          site.stop();
          disk.reboot();
          site.start();
        }
        QVERIFY(!acknowledged || storedRushes(site).contains(rush));
        QCOMPARE(site.submit(sent).accepted, 0);
      }
      QCOMPARE_GT(operations, 2);
      QCOMPARE(isMergingKeys(site), rush == 8);
      sent += rushOfSales(rush);
      QCOMPARE(site.submit(sent).duplicates, rush * sales_a_rush);
      COMPARE_TEXT(site.problems(), "");
    }
  }

  // The first engine dies with the commit written and not synced.
  void aDuplicateIsOnDiskBeforeItIsAcknowledged() {
    UnreliableDisk& disk = UnreliableDisk::instance();
    int exposed = 0;
    for (int operations = 0; operations < 6; ++operations) {
      TestSite site;
      site.stop();
      disk.watch(site.folder(), 1);
      const auto send = [&](UnreliableDisk::Fault then, bool planned) {
        OpenSite open = openSite({.folder = site.folder(), .resident = false});
        if (planned) {
          disk.plan(then, operations);
        }
        const protocol::Receipt receipt = open.client->call(protocol::Submit{.body = sale("1")});
        const bool cut_short = disk.hasCrashed();
        disk.crashNow(then);
        open.client.reset();
        open.engine.reset();
        disk.reboot();
        return std::pair(receipt.duplicates, cut_short);
      };
      const bool unanswered = send(UnreliableDisk::Fault::kill, true).second;
      exposed += send(UnreliableDisk::Fault::power_cut, false).first == 1 && unanswered ? 1 : 0;
      COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_recent_keys"), "1");
    }
    QVERIFY(exposed > 0);
  }

  void cleanupTestCase() const {
    qInfo() << counts_.power_cuts << "power cuts," << counts_.kills << "kills," << counts_.errors
            << "planned errors;" << counts_.acknowledged << "transactions," << counts_.mended
            << "stuck actions," << counts_.days << "days;" << counts_.merges_cut
            << "crashes amid a merge of keys";
  }

 private:
  SimulationCounts counts_;
};
DAYBOOK_TEST(SimulationTest)

}  // namespace daybook::test

#include "simulation_test.moc"
