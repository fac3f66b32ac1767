#include "demo/past_days.h"

#include <atomic>
#include <fstream>

#include "engine/client/day_ending.h"
#include "engine/protocol/jobs.h"
#include "engine/site/open_site.h"
#include "engine/values/daily.h"

namespace daybook::demo {
namespace {

using namespace std::chrono_literals;

// Each costs seven processes and some thirty commits, while the user waits.
constexpr int past_days = 3;

// While its file exists, the shop's programs add a byte to it for each tenth of a second that they
// would have slept. So a close takes its usual time on this clock, and none on the user's.
class RehearsalClock : public Clock {
 public:
  explicit RehearsalClock(std::filesystem::path file) : file_(std::move(file)) {
    std::ofstream{file_};
  }
  RehearsalClock(const RehearsalClock&) = delete;
  RehearsalClock& operator=(const RehearsalClock&) = delete;
  ~RehearsalClock() override {
    std::error_code ignored;
    std::filesystem::remove(file_, ignored);
  }

  Instant now() const override { return start_.load() + slept(); }
  void set(Instant instant) { start_ = instant - slept(); }

 private:
  Duration slept() const {
    std::error_code missing;
    const auto tenths = std::filesystem::file_size(file_, missing);
    return missing ? 0ms : static_cast<std::int64_t>(tenths) * 100ms;
  }

  std::filesystem::path file_;
  std::atomic<Instant> start_;
};

}  // namespace

void playPastDays(const std::filesystem::path& folder, Trade& trade) {
  const TimeZone zone("Europe/London");
  const Date first = zone.dateAt(systemClock().now()).plusDays(-past_days);
  RehearsalClock clock(folder / "rehearsal");
  clock.set(instantAt(zone, first, 5h));
  const OpenSite site = openSite({.folder = folder, .may_create = true, .clock = &clock});
  Client& client = *site.client;
  client.call(protocol::Apply{});
  client.call(protocol::Submit{protocol::WaitFor::posted, trade.openingStock()});

  for (int day = 0; day < past_days; ++day) {
    const Date date = first.plusDays(day);
    clock.set(instantAt(zone, date, 9h + day * 7min));
    client.call(protocol::AwaitJob{client.call(protocol::RunJob{"suggest-orders", "Pantry"}).id});

    clock.set(instantAt(zone, date, 13h));
    std::string lines;
    for (int customer = 0; customer < 2'400 + day * 170; ++customer) {
      lines += trade.nextCustomer();
    }
    client.call(protocol::Submit{protocol::WaitFor::posted, std::move(lines)});

    clock.set(instantAt(zone, date, 18h + 4min + day * 197s));
    if (const protocol::DayInfo ended = endDay(client, {date}, Follow::to_the_end);
        ended.state != DayState::complete) {
      fail(ErrorCode::internal, "the demo could not end {}: {}", date.text(),
           ended.failures.empty() ? ended.failure : ended.failures.front().message);
    }
  }
}

}  // namespace daybook::demo
