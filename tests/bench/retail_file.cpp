#include "tests/bench/retail_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <random>

#include "engine/values/descriptor.h"
#include "tests/bench/measure.h"

namespace daybook::bench {
namespace {

std::string descriptionOf(std::int64_t item) {
  constexpr std::array colours{"WHITE", "RED SPOTTED", "VINTAGE BLUE", "IVORY", "PINK FLORAL"};
  constexpr std::array goods{"LANTERN",     "TEA TOWEL", "CAKE STAND",   "DOORMAT",
                             "PHOTO FRAME", "LUNCH BAG", "CANDLE HOLDER"};
  const auto index = static_cast<std::size_t>(item);
  const std::string name =
      fmt::format("{} {}", colours[index % colours.size()], goods[index % goods.size()]);
  return item % 97 == 0 ? fmt::format(R"("{}, 7"" HIGH")", name) : name;
}

// A hundred invoices a day, in opening hours.
std::string timeOf(std::int64_t invoice) {
  const std::chrono::year_month_day date =
      std::chrono::sys_days(std::chrono::year(2010) / 12 / 1) + std::chrono::days(invoice / 100);
  const std::int64_t minute = invoice % 100 * 6;
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}:00", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     8 + minute / 60, minute % 60);
}

}  // namespace

RetailFile writeRetailFile(const std::filesystem::path& path, std::int64_t lines) {
  std::mt19937 random(1);
  const auto below = [&](std::int64_t bound) {
    return static_cast<std::int64_t>(random()) % bound;
  };

  RetailFile file;
  std::string text =
      "InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country\n";
  for (; lines > 0; ++file.invoices) {
    const bool is_return = below(50) == 0;
    const std::string number = fmt::format("{}{}", is_return ? "C" : "", 500'000 + file.invoices);
    const std::string time = timeOf(file.invoices);
    const std::int64_t customer = 12'000 + below(4'400);
    const std::string customer_id = below(4) == 0 ? "" : std::to_string(customer);
    const char* country = customer % 10 == 0 ? "France" : "United Kingdom";
    for (std::int64_t left = 1 + below(39); left > 0 && lines > 0; --left, --lines) {
      const std::int64_t item = below(1 + below(4'000));
      const std::int64_t quantity = (1 + below(24)) * (is_return ? -1 : 1);
      const std::int64_t pence = 19 + item * 37 % 1'200;
      fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}.{:02},{},{}\n", number,
                     20'000 + item, descriptionOf(item), quantity, time, pence / 100, pence % 100,
                     customer_id, country);
      file.quantity += quantity;
    }
  }
  const Descriptor output = Descriptor::open(path, O_WRONLY | O_CREAT | O_TRUNC);
  output.write(text, path.string());
  // Or the kernel would write it out during the first run.
  require(fsync(output.get()) == 0, "cannot sync the retail file");
  return file;
}

}  // namespace daybook::bench
