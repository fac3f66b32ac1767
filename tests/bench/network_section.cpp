// What many connections, TLS and watching consoles do to posting.
#include <fmt/core.h>

#include <cmath>
#include <deque>
#include <fstream>
#include <future>
#include <thread>

#include "engine/client/client.h"
#include "engine/protocol/access.h"
#include "engine/protocol/days.h"
#include "engine/protocol/status.h"
#include "engine/protocol/transactions.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

// Daybook's own client is at both ends of each comparison, since the others speak no TLS.
class Shopfloor {
 public:
  explicit Shopfloor(const std::filesystem::path& folder)
      : folder_(folder), site_(folder), expected_(site_.totals()), owner_(folder) {
    token_ = owner_.call(protocol::AddToken{"tills", Role::admin}).token;
  }

  void useTls(bool on) {
    std::filesystem::copy_file(BENCH_SOURCE_FOLDER "/site/site.toml", folder_ / "site.toml",
                               std::filesystem::copy_options::overwrite_existing);
    std::ofstream(folder_ / "site.toml", std::ios::app) << fmt::format("[api]\ntls = {}\n", on);
    owner_.call(protocol::Apply{});
  }

  Endpoint endpoint() {
    const protocol::AddressInfo address = owner_.call(protocol::GetAddress{});
    return {.url = SiteUrl::parse(address.url.value()),
            .token = token_,
            .fingerprint = address.fingerprint.value_or("")};
  }

  // Sales a second. Every connection is open before the clock starts, and until it stops.
  double sell(const Shape& shape, Seconds length) {
    const Endpoint way = endpoint();
    std::deque<Client> tills;
    while (tills.size() < shape.senders) {
      tills.emplace_back(way).call(protocol::GetAddress{});
    }
    const std::int64_t before = expected_.count;
    const double seconds = secondsTaken([&] {
      std::vector<std::future<Totals>> sold;
      sold.reserve(tills.size());
      const auto end = Stopwatch::now() + length;
      for (Client& till : tills) {
        sold.push_back(std::async(std::launch::async, [&, end] {
          SaleMaker maker;
          std::string json;
          do {
            protocol::Submit request;
            for (std::size_t count = 0; count < shape.sales_a_request; ++count) {
              maker.next(json);
              request.body.append(json).push_back('\n');
            }
            till.call(std::move(request));
          } while (Stopwatch::now() < end);
          return maker.made();
        }));
      }
      for (std::future<Totals>& each : sold) {
        expected_ = expected_ + each.get();
      }
      require(owner_.call(protocol::Drain{}).idle, "the queue did not empty");
    });
    return static_cast<double>(expected_.count - before) / seconds;
  }

  void checkBooks() { require(site_.totals() == expected_, "a sale was lost or doubled"); }
  double peakResidentMib() const { return site_.peakResidentMib(); }

 private:
  std::filesystem::path folder_;
  ServedSite site_;
  Totals expected_;
  Client owner_;
  std::string token_;
};

// Asks what a console asks while it shows the Overview or the Register, and as often.
void watchLikeAConsole(const Endpoint& endpoint, bool on_register, const std::stop_token& stop) {
  Client client(endpoint);
  const auto ask = [&](auto operation) { client.exchange(protocol::encode(operation)); };
  for (int round = 0; !stop.stop_requested(); ++round) {
    ask(protocol::GetStatus{});
    if (round % 2 == 0) {
      ask(protocol::ShowDay{.next_to_end = true});
      on_register ? ask(protocol::ListRegister{}) : ask(protocol::ListTotals{});
      if (!on_register) {
        ask(protocol::GetTrends{});
      }
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(250));
  }
}

void measureNetwork(const Plan& plan) {
  const Seconds length(1.5 / static_cast<double>(plan.shrink));
  const Shape crowd{"32 senders", 32};
  const auto whole = [](double rate) { return grouped(std::llround(rate)); };
  std::vector<TableRow> rows{{"sales a second", "without", "with", "ratio"}};
  // In turns, so that a drift of the machine touches both alike.
  const auto compare = [&](const std::string& name, const auto& measure) {
    Shopfloor floor(plan.folder / "site");
    std::vector<double> without;
    std::vector<double> with;
    for (int run = 0; run < plan.runs; ++run) {
      without.push_back(measure(floor, false));
      with.push_back(measure(floor, true));
    }
    floor.checkBooks();
    rows.push_back({name, whole(median(without)), whole(median(with)),
                    fmt::format("{:.2f}", median(with) / median(without))});
  };
  for (const Shape& shape : {Shape{"one sender"}, crowd, Shape{"1,000 a request", 2, bulk_size}}) {
    compare(fmt::format("TLS, {}", shape.name), [&](Shopfloor& floor, bool tls) {
      floor.useTls(tls);
      return floor.sell(shape, length);
    });
  }
  compare("ten consoles, 32 senders", [&](Shopfloor& floor, bool watched) {
    std::vector<std::jthread> consoles;
    while (watched && consoles.size() < 10) {
      consoles.emplace_back([way = floor.endpoint(),
                             on_register = consoles.size() % 2 == 1](const std::stop_token& stop) {
        watchLikeAConsole(way, on_register, stop);
      });
    }
    return floor.sell(crowd, length);
  });
  printTable(rows);

  rows = {{"1,000 connections", "sales a second", "engine's peak memory, MiB"}};
  for (const bool tls : {false, true}) {
    Shopfloor floor(plan.folder / "site");
    floor.useTls(tls);
    const double rate = floor.sell({"", 1000}, length);
    floor.checkBooks();
    rows.push_back({tls ? "TLS" : "plain", whole(rate), whole(floor.peakResidentMib())});
  }
  printTable(rows);
}

[[maybe_unused]] const bool network_section =
    registerSection("network", {"TLS, ten consoles, and 1,000 connections", measureNetwork});

}  // namespace
}  // namespace daybook::bench
