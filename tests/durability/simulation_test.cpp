// DAYBOOK_SEED is the first seed, and DAYBOOK_SEEDS how many to run.
#include "tests/durability/simulation.h"

#include <QTest>

#include "tests/durability/unreliable_disk.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

class SimulationTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void nothingAcknowledgedIsLostOrDoubled() {
    const std::uint32_t first = qEnvironmentVariable("DAYBOOK_SEED", "1").toUInt();
    const std::uint32_t seeds = qEnvironmentVariable("DAYBOOK_SEEDS", "8").toUInt();
    SimulationCounts counts;
    for (std::uint32_t seed = first; seed < first + seeds; ++seed) {
      if (const std::string failure = simulate(seed, counts); !failure.empty()) {
        std::puts(failure.c_str());
        QFAIL(qPrintable(QString("replay it with DAYBOOK_SEED=%1 DAYBOOK_SEEDS=1").arg(seed)));
      }
    }
    qInfo() << counts.power_cuts << "power cuts," << counts.kills << "kills," << counts.errors
            << "planned errors;" << counts.acknowledged << "transactions," << counts.mended
            << "stuck actions," << counts.days << "days";
    QVERIFY(counts.power_cuts > 0 && counts.acknowledged > 0);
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
};
DAYBOOK_TEST(SimulationTest)

}  // namespace daybook::test

#include "simulation_test.moc"
