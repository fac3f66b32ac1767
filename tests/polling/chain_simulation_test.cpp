#include <QTest>

#include <random>

#include "tests/polling/chain.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

// A head office and three branches on a network that loses, repeats, reorders and damages packets.
class Simulation {
 public:
  explicit Simulation(unsigned seed) : random_(seed) {}

  void step() {
    ChainSite& site = *chain.all[pick(4)];
    const std::string code(1, static_cast<char>('B' + pick(3)));
    const std::size_t roll = pick(100);
    if (roll < 25) {
      site.sell(std::to_string(++sold));
    } else if (roll < 40) {
      site.put("item",
               fmt::format("code={} {}={}", code, pick(2) == 0 ? "name" : "price", pick(4)));
    } else if (roll < 45) {
      errorOf([&] { site.remove("item", "code=" + code); });
    } else if (roll < 48) {
      site.crash(std::chrono::microseconds(pick(3000)));
    } else if (roll < 52) {
      resolveConflicts();
    } else if (roll < 75) {
      std::ranges::move(pollAndCollect(site), std::back_inserter(in_flight_));
    } else {
      carryOne();
    }
  }

  // Gives how many there were.
  std::size_t resolveConflicts() {
    const std::vector<protocol::ItemInfo> stuck = chain.ho.stuck();
    for (const protocol::ItemInfo& item : stuck) {
      chain.ho.call(protocol::ResolveConflict{
          item.id, pick(2) == 0 ? protocol::Side::theirs : protocol::Side::ours});
    }
    return stuck.size();
  }

  // Old packets go on turning up while the network is sound again.
  void calmDown() {
    do {
      chain.settle();
      while (!in_flight_.empty()) {
        carryOne();
      }
      chain.settle();
    } while (resolveConflicts() > 0);
  }

  Chain chain{3, {{"forward", "true"}}};
  std::int64_t sold = 0;

 private:
  std::size_t pick(std::size_t below) { return random_() % below; }

  void carryOne() {
    for (std::size_t count = pick(4); count > 0 && !in_flight_.empty(); --count) {
      const auto chosen = in_flight_.begin() + static_cast<std::ptrdiff_t>(pick(in_flight_.size()));
      PacketFile packet = *chosen;
      const std::size_t fate = pick(10);
      if (fate != 0) {
        in_flight_.erase(chosen);
      }
      if (fate == 1) {
        packet.bytes[pick(packet.bytes.size())] ^= 1;
      } else if (fate == 2) {
        packet.bytes.resize(pick(packet.bytes.size()));
      }
      if (fate != 3) {
        deliver(packet, chain.all);
      }
    }
  }

  std::mt19937 random_;
  std::vector<PacketFile> in_flight_;
};

}  // namespace

class ChainSimulationTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void allEndTheSameWithEverySalePostedOnce_data() {
    QTest::addColumn<int>("seed");
    const int seeds = std::max(8, qEnvironmentVariableIntValue("DAYBOOK_CHAIN_SEEDS"));
    for (int seed = 1; seed <= seeds; ++seed) {
      QTest::addRow("%d", seed) << seed;
    }
  }
  void allEndTheSameWithEverySalePostedOnce() {
    QFETCH(int, seed);
    Simulation simulation(static_cast<unsigned>(seed));
    for (int step = 0; step < 400; ++step) {
      simulation.step();
    }
    simulation.calmDown();
    for (const ChainSite* site : simulation.chain.all) {
      COMPARE_TEXT(site->masters(), simulation.chain.ho.masters());
      COMPARE_TEXT(site->sql("SELECT -on_hand FROM item WHERE code = 'A'"),
                   std::to_string(simulation.sold));
      QVERIFY(site->stuck().empty());
      QVERIFY(site->call(protocol::Verify{}).ok);
      for (const protocol::LinkStatus& link : site->call(protocol::ListLinks{})) {
        QVERIFY(!link.lost_history && !link.behind_since);
      }
    }
  }
};
DAYBOOK_TEST(ChainSimulationTest)

}  // namespace daybook::test

#include "chain_simulation_test.moc"
