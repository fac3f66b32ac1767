// Whether anything slows down as a site grows.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

// Ordered keys lie this far apart, so that random ones fall all over the index.
constexpr std::uint64_t key_stride = std::uint64_t{1} << 32;

enum class KeyOrder { rising, random };
enum class Way { http, json_file, csv_file };

constexpr std::array ways{std::pair(Way::http, "HTTP, 1,000 a request"),
                          std::pair(Way::json_file, "`submit`, JSON Lines"),
                          std::pair(Way::csv_file, "`submit`, CSV")};

class GrowingSite {
 public:
  explicit GrowingSite(const std::filesystem::path& folder) : folder_(folder), site_(folder) {}

  // Gives the sales a second.
  double sell(std::int64_t count, Way way = Way::http, KeyOrder keys = KeyOrder::rising) {
    const auto make = [&](std::string& json) {
      maker_.next(json, keys == KeyOrder::random ? random_() % last_key_ : last_key_ += key_stride);
    };
    const double seconds = way == Way::http ? send(count, make) : submit(count, make, way);
    return static_cast<double>(count) / seconds;
  }

  void stick(std::int64_t count) {
    std::int64_t serial = 0;
    send(count, [&](std::string& json) {
      json = fmt::format(R"({{"type":"refund","key":"r{0}","data":{{"amount":{0}}}}})", ++serial);
    });
    command({"drain"});
    require(site_.count("stuck") == count, "not every refund is stuck");
  }

  // Gives the milliseconds.
  double command(const std::vector<std::string>& words) {
    return 1000 * secondsTaken([&] { runCommand(daybookctl(folder_, words)); });
  }

  // The slowest of a few times for each way to look at the site, in milliseconds.
  std::vector<std::pair<std::string, double>> look() {
    const std::string today = site_.today();
    std::vector<std::pair<std::string, double>> times;
    const auto time = [&](const std::string& name, const std::function<void()>& ask) {
      const double slowest = std::max({secondsTaken(ask), secondsTaken(ask), secondsTaken(ask)});
      times.emplace_back('`' + name + '`', 1000 * slowest);
    };
    for (const char* path :
         {"status", "totals", "day", "days", "journal", "stuck", "register", "register?type=refund",
          "register?search=nowhere", "transactions?key=0000", "transactions/refund/r1",
          "monitors/sales/waiting"}) {
      const std::string request = fmt::format("GET /v1/{}", path);
      time(request, [&] { http_.call(request); });
    }
    time("GET /v1/days/DATE", [&] { http_.call("GET /v1/days/" + today); });
    for (const std::vector<std::string>& words : std::vector<std::vector<std::string>>{
             {"status"}, {"show", "refund", "r1"}, {"day", "show"}, {"apply"}}) {
      time("daybookctl " + joined(words, " "), [&] { command(words); });
    }
    return times;
  }

  ServedSite& site() { return site_; }
  Totals sold() const { return maker_.made(); }

 private:
  double send(std::int64_t count, const std::function<void(std::string&)>& make) {
    return secondsTaken([&] {
      for (std::vector<std::string> request; count > 0; count -= std::ssize(request)) {
        request.resize(std::min(bulk_size, static_cast<std::size_t>(count)));
        std::ranges::for_each(request, make);
        http_.call("POST /v1/transactions", request);
      }
    });
  }

  double submit(std::int64_t count, const std::function<void(std::string&)>& make, Way way) {
    const bool csv = way == Way::csv_file;
    const std::filesystem::path path = folder_ / (csv ? "sales.csv" : "sales.jsonl");
    std::ofstream file(path);
    file << (csv ? "receipt,item,account,qty,amount,store,till,memo\n" : "");
    for (std::string json; count > 0; --count) {
      make(json);
      const Sale sale = scanSale(json);
      file << (csv ? fmt::format("{},{},{},{},{},north-017,4,\"counter sale, paid by card\"",
                                 sale.key, sale.item, sale.account, sale.quantity, sale.amount)
                   : json)
           << '\n';
    }
    file.close();
    std::vector<std::string> words{"submit", path, "--wait"};
    if (csv) {
      words.insert(words.end(), {"--type", "sale", "--key", "receipt"});
    }
    return command(words) / 1000;
  }

  std::filesystem::path folder_;
  ServedSite site_;
  HttpConnection http_ = site_.connect();
  SaleMaker maker_;
  std::mt19937_64 random_{1};
  std::uint64_t last_key_ = 0;
};

void measureLarge(const Plan& plan) {
  const std::int64_t size = 5'000'000 / plan.shrink;
  const std::int64_t sample = 300'000 / plan.shrink;
  const std::int64_t waiting = 1'000'000 / plan.shrink;
  const std::int64_t stuck = 100'000 / plan.shrink;

  std::optional<GrowingSite> small(plan.folder / "small");
  small->stick(1);
  small->sell(1000);
  const auto small_times = small->look();
  small.reset();

  GrowingSite large(plan.folder / "large");
  const Totals opening = large.site().totals();
  std::vector<TableRow> rates{
      {"sales a second", "a new site", "full, rising keys", "full, random keys"}};
  std::vector<double> first_rates;
  for (const auto& [way, name] : ways) {
    first_rates.push_back(large.sell(sample, way));
    rates.push_back({name, grouped(std::llround(first_rates.back()))});
  }
  large.sell(size - large.sold().count);
  for (const KeyOrder keys : {KeyOrder::rising, KeyOrder::random}) {
    for (std::size_t row = 0; row < ways.size(); ++row) {
      const double rate = large.sell(sample, ways[row].first, keys);
      rates[row + 1].push_back(
          fmt::format("{} ({:.0f} %)", grouped(std::llround(rate)), 100 * rate / first_rates[row]));
    }
  }
  require(large.site().totals() == opening + large.sold(), "the books do not balance");
  printTable(rates);

  const double ending = large.command({"day", "end", large.site().today(), "--wait"});
  large.stick(stuck);
  large.command({"monitor", "cancel", "sales"});
  large.sell(waiting);
  const auto large_times = large.look();
  std::vector<TableRow> times{{"milliseconds", "new site", "large site"}};
  for (std::size_t row = 0; row < large_times.size(); ++row) {
    times.push_back({large_times[row].first, fmt::format("{:.1f}", small_times[row].second),
                     fmt::format("{:.1f}", large_times[row].second)});
  }
  times.push_back({"`daybookctl day end`", "", fmt::format("{:.1f}", ending)});
  times.push_back({"`daybookctl verify`", "", grouped(std::llround(large.command({"verify"})))});
  printTable(times);
  fmt::print("{}", runCommand(consolePace(plan.folder, {"--site", plan.folder / "large"})));
  fmt::print("The large site has {} posted, {} waiting and {} stuck. Peak memory: {:.0f} MiB.\n",
             grouped(large.site().count("posted")), grouped(waiting), grouped(stuck),
             large.site().peakResidentMib());
}

[[maybe_unused]] const bool large_section = registerSection(
    "large", {"posting and looking at a site of five million transactions", measureLarge});

}  // namespace
}  // namespace daybook::bench
