#include "tests/durability/simulation.h"

#include "engine/protocol/upkeep.h"
#include "tests/durability/model.h"
#include "tests/durability/old_shop.h"
#include "tests/durability/unreliable_disk.h"
#include "tests/support/fixture_programs.h"

namespace daybook::test {
namespace {

using Fault = UnreliableDisk::Fault;
using Sure = Model::Sure;

constexpr int crashes_a_seed = 25;
// A site with rushes takes several times as long as one without.
constexpr std::uint32_t seeds_a_busy_site = 8;
constexpr int most_rushes = 20;

class Simulation {
 public:
  Simulation(std::uint32_t seed, SimulationCounts& counts)
      : random_(seed),
        counts_(counts),
        site_(shop().files(), "2026-06-01T12:00:00Z"),
        rushes_left_(seed % seeds_a_busy_site == 0 ? most_rushes : 0) {
    installFixture(site_.folder(), "PROBE.so");
    site_.stop();
    disk_.watch(site_.folder(), seed);
  }

  void run() {
    for (int crash = 0; crash < crashes_a_seed; ++crash) {
      live();
    }
    // With all sent again and every monitor on, nothing may be left that could post.
    start();
    for (Model::Request& request : model_.requests) {
      send(request);
    }
    for (const char* queue : {"sales", "charges"}) {
      setMonitor(queue, false);
    }
    rest();
    model_.check(site_, client());
  }

  std::string story;

 private:
  Shop shop() {
    const std::array orders{"unordered", "keyed", "ordered"};
    return {.queue = fmt::format("order = \"{}\"", orders.at(below(orders.size()))),
            .more = chargeDefinitions("run = \"PROBE.so\"") +
                    "[program.ledger]\nsql = \"ledger.sql\"\n"
                    "[[day.target]]\nname = \"ledger\"\nprogram = \"ledger\"",
            .extra = {{"ledger.sql", "SELECT 1;"}}};
  }

  std::size_t below(std::size_t bound) { return random_() % bound; }
  Client& client() const { return *open_.client; }
  void tell(std::string_view what) { story.append(what) += "; "; }

  void start() {
    const bool resident = below(3) > 0;
    tell(resident ? "\nserve" : "\na command's engine");
    open_ =
        openSite({.folder = site_.folder(), .resident = resident, .clock = &site_.clock()}, true);
  }

  // From one start of the engine to its crash, which may come while it recovers from the last.
  void live() {
    const Fault crash = below(5) == 0 ? Fault::kill : Fault::power_cut;
    const bool early = below(6) == 0;
    if (early) {
      disk_.plan(crash, static_cast<int>(below(6)));
    }
    start();
    counts_.merges_cut += isMergingKeys(site_) ? 1 : 0;
    if (!early) {
      rest();
      model_.check(site_, client());
      failing_ = below(8) == 0;
      counts_.errors += failing_ ? 1 : 0;
      disk_.plan(failing_ ? Fault::error : crash, static_cast<int>(below(failing_ ? 8 : 24)));
    }
    // A till that had no answer sends again before all else.
    if (!model_.requests.empty() && !model_.requests.back().acknowledged && below(2) == 0) {
      send(model_.requests.back());
    }
    for (std::size_t left = below(12); left > 0 && !disk_.hasCrashed(); --left) {
      act();
      rest();
    }
    // A stop checkpoints, so that is where a crash meets the writes to the database itself.
    if (!failing_ && below(3) == 0) {
      tell("stop");
      stop();
    }
    disk_.crashNow(crash);
    tell(crash == Fault::kill ? "KILL" : "POWER CUT");
    ++(crash == Fault::kill ? counts_.kills : counts_.power_cuts);
    stop();
    disk_.reboot();
    failing_ = false;
  }

  void stop() {
    open_.client.reset();
    open_.engine.reset();
  }

  // So that one action's commits are over before the next, and a seed replays. After an error the
  // engine pauses for a second, which is not waited for.
  void rest() {
    while (!disk_.hasCrashed() && (!failing_ || disk_.hasPlan())) {
      bool idle = false;
      heard([&] { idle = client().call(protocol::Drain{Duration(20)}).idle; });
      if (idle) {
        return;
      }
    }
  }

  // Whether the answer came, and came before the crash.
  bool heard(const std::function<void()>& ask) {
    try {
      ask();
    } catch (const Error& error) {
      if (!failing_ || error.code() != ErrorCode::unavailable) {
        throw;
      }
      tell("(error)");
      return false;
    }
    return !disk_.hasCrashed();
  }

  void act() {
    const std::size_t choice = below(20);
    if (choice < 5 && rushes_left_ > 0) {
      --rushes_left_;
      const std::size_t rush = model_.requests.size();
      model_.requests.push_back(
          {.keys = {fmt::format("rush~{}", rush)}, .json = rushOfSales(rush), .is_rush = true});
      send(model_.requests.back());
    } else if (choice < 9) {
      send(model_.requests.emplace_back(newRequest()));
    } else if (choice < 11 && !model_.requests.empty()) {
      send(model_.requests[below(model_.requests.size())]);
    } else if (choice < 13) {
      const char* queue = below(3) == 0 ? "charges" : "sales";
      setMonitor(queue, below(3) == 0);
    } else if (choice < 17) {
      mend();
    } else if (choice == 17) {
      closeDay();
    } else if (choice == 18) {
      redefine();
    } else if (below(3) == 0) {
      backUp();
    }
  }

  Model::Request newRequest() {
    Model::Request request;
    const bool charges = below(6) == 0;
    for (std::size_t left = 1 + below(4); left > 0; --left) {
      const std::size_t luck = below(12);
      const std::string key =
          fmt::format("{}/{}", charges && luck == 0 ? "refuse" : "k", model_.sent.size());
      Model::Sent& it = model_.sent[key];
      if (!charges) {
        // Too many is refused only after the stock has been changed.
        it.item = luck == 0 ? "jam" : std::array{"A", "B"}.at(luck % 2);
        it.quantity = luck == 1 ? 5000 : static_cast<std::int64_t>(below(6)) - 2;
      }
      request.keys.push_back(key);
      request.json += charges ? charge(key) : sale(key, it.item, it.quantity);
    }
    return request;
  }

  void send(Model::Request& request) {
    tell("send " + joined(request.keys, " "));
    protocol::Receipt receipt;
    if (!heard([&] { receipt = client().call(protocol::Submit{.body = request.json}); })) {
      return;
    }
    if (request.acknowledged && receipt.accepted > 0) {
      fail(ErrorCode::internal, "{} was acknowledged, and is lost", request.keys.front());
    }
    counts_.acknowledged +=
        std::exchange(request.acknowledged, true) ? 0 : receipt.accepted + receipt.duplicates;
    if (request.is_rush) {
      return;
    }
    for (const std::string& key : request.keys) {
      model_.sent[key].posted |= receipt.posted == std::ssize(request.keys);
    }
  }

  void setMonitor(const std::string& queue, bool cancel) {
    tell((cancel ? "cancel " : "initiate ") + queue);
    model_.cancelled[queue] = Sure::maybe;
    if (heard([&] {
          cancel ? client().call(protocol::CancelMonitor{queue})
                 : client().call(protocol::InitiateMonitor{queue});
        })) {
      model_.cancelled[queue] = cancel ? Sure::yes : Sure::no;
    }
  }

  void mend() {
    const auto stuck = client().call(protocol::ListStuck{});
    const std::size_t pick = below(1000);
    const bool give_up = below(3) > 0;
    if (stuck.empty() || disk_.hasCrashed()) {
      return;
    }
    const protocol::ItemInfo& item = stuck[pick % stuck.size()];
    Model::Sent& it = model_.sent.at(item.key);
    ++counts_.mended;
    if (!give_up) {
      tell("retry " + item.key);
      ++it.retries;
      heard([&] { client().call(protocol::RetryStuck{{item.id}}); });
    } else if (item.class_ == StuckClass::outcome_unknown) {
      tell("done " + item.key);
      it.marked_done = true;
      heard([&] { client().call(protocol::MarkStuckDone{{item.id}}); });
    } else {
      tell("discard " + item.key);
      const bool sure = heard([&] { client().call(protocol::DiscardStuck{{item.id}, "a test"}); });
      it.discarded = sure ? Sure::yes : Sure::maybe;
    }
  }

  void closeDay() {
    const bool force = below(2) == 0;
    const Date date = client().call(protocol::ShowDay{.next_to_end = true}).date;
    tell(fmt::format("{} {}", force ? "force" : "end", date.text()));
    protocol::DayInfo day;
    if (!failing_ && heard([&] { day = endDay(client(), date, force); }) && day.seal) {
      model_.sealed[date] = fmt::format("{} {}", *day.seal, day.posted);
      ++counts_.days;
    }
  }

  void redefine() {
    tell("apply");
    site_.files().write("post.sql", site_.files().read("post.sql") + "-- again\n");
    std::int64_t version = 0;
    if (heard([&] { version = client().call(protocol::Apply{}).version; })) {
      model_.version = version;
    }
  }

  void backUp() {
    tell("backup");
    heard([&] {
      if (const auto backup = client().call(protocol::MakeBackup{"backup.db"}); !backup.ok) {
        fail(ErrorCode::internal, "a backup is bad: {}", backup.problems.front());
      }
    });
  }

  UnreliableDisk& disk_ = UnreliableDisk::instance();
  std::mt19937 random_;
  SimulationCounts& counts_;
  TestSite site_;
  OpenSite open_;
  Model model_;
  int rushes_left_;
  // Whether this life has an error in it.
  bool failing_ = false;
};

}  // namespace

std::string simulate(std::uint32_t seed, SimulationCounts& counts) {
  Simulation simulation(seed, counts);
  try {
    simulation.run();
  } catch (const std::exception& error) {
    return fmt::format("{}\nseed {}: {}", simulation.story, seed, error.what());
  }
  return {};
}

}  // namespace daybook::test
