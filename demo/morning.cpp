#include "demo/morning.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "demo/trouble.h"
#include "engine/protocol/status.h"
#include "engine/protocol/transactions.h"
#include "engine/site/open_site.h"
#include "engine/values/time_zone.h"

namespace daybook::demo {
namespace {

// Each step costs a commit or two, which is most of the time that the demo takes to start.
constexpr int morning_steps = 40;

struct Episode {
  int step = 0;
  void (*play)(Client&, Trade&);
};

constexpr std::array episodes{
    Episode{34, beginStockTake},
    Episode{36, sellNewLines},
    Episode{38, sendTestPayment},
};

class SlowClock : public Clock {
 public:
  explicit SlowClock(Duration behind) : behind_(behind) {}

  Instant now() const override { return systemClock().now() - behind_.load(); }
  void setBehind(Duration behind) { behind_ = behind; }

 private:
  std::atomic<Duration> behind_;
};

// Soon after the shop's midnight the morning is shorter, so that the business date is today's.
Duration morningLength() {
  const DateTime now = TimeZone("Europe/London").localTime(systemClock().now());
  return std::min<Duration>(std::chrono::hours(4),
                            std::chrono::floor<Duration>(now.time_of_day) / 2);
}

}  // namespace

void playMorning(const std::filesystem::path& folder, Trade& trade) {
  const Duration length = morningLength();
  SlowClock clock(length);
  const OpenSite site = openSite({.folder = folder, .clock = &clock});
  Client& client = *site.client;

  for (int step = 1; step <= morning_steps; ++step) {
    clock.setBehind(length * (morning_steps - step) / morning_steps);
    for (const Episode& episode : episodes) {
      if (episode.step == step) {
        episode.play(client, trade);
      }
    }
    std::string lines;
    for (int customer = 0; customer < 30 + step; ++customer) {
      lines += trade.nextCustomer();
    }
    client.call(protocol::Submit{.body = std::move(lines)});
    client.call(protocol::Drain{});
  }
}

}  // namespace daybook::demo
