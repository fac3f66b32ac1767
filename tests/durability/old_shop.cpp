#include "tests/durability/old_shop.h"

#include <fstream>
#include <set>
#include <sstream>

namespace daybook::test {

std::string namesIn(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.insert(entry.path().filename());
  }
  return joined({names.begin(), names.end()}, " ");
}

std::string factOf(const TestSite& site, const std::string& name) {
  return site.sql(
      fmt::format("SELECT ifnull(value, '') FROM daybook_facts WHERE name = '{}'", name));
}

std::string bulkySale(int key) {
  return fmt::format(
      R"({{"type":"sale","key":"{}","data":{{"item":"A","quantity":0,"price":"1","note":"{}"}}}})"
      "\n",
      key, std::string(60'000, 'n'));
}

std::string rushOfSales(std::size_t rush) {
  std::string lines;
  for (int index = 0; index < sales_a_rush; ++index) {
    lines += sale(fmt::format("{}~{}", index, rush), "A", 0);
  }
  return lines;
}

std::map<std::size_t, int> storedRushes(const TestSite& site) {
  const std::string rows = site.sql(R"(
      SELECT substr(key, instr(key, '~') + 1), count(*) FROM (
        SELECT key FROM daybook_log WHERE entry IN ('posted', 'discarded')
        UNION ALL SELECT key FROM daybook_items WHERE kind = 'transaction')
      WHERE instr(key, '~') GROUP BY 1)");
  std::map<std::size_t, int> counts;
  std::istringstream text(rows);
  for (std::size_t rush = 0; text >> rush && text.ignore();) {
    text >> counts[rush];
  }
  return counts;
}

bool isMergingKeys(const TestSite& site) {
  return site.sql("SELECT count(merging_into) FROM daybook_key_runs") != "0";
}

protocol::DayInfo endDay(Client& client, Date date, bool force) {
  client.call(protocol::EndDay{date, force, force ? "a test" : ""});
  return client.call(protocol::AwaitDay{date});
}

void damageTable(const TestSite& site, const std::string& table) {
  constexpr std::int64_t page_bytes = 4096;
  const std::int64_t page = std::stoll(
      site.sql(fmt::format("SELECT rootpage FROM sqlite_schema WHERE name = '{}'", table)));
  std::fstream file(site.folder() / "daybook.db", std::ios::binary | std::ios::in | std::ios::out);
  file.seekp((page - 1) * page_bytes) << std::string(page_bytes, '?');
}

std::string chargeDefinitions(std::string_view program, std::string_view queue) {
  return fmt::format(R"([type.charge]
queue = "charges"
program = "charge"
amount = ":price"
fields = {{ price = "money" }}
[queue.charges]
{}
[program.charge]
{}
)",
                     queue, program);
}

std::string charge(std::string_view key) {
  return fmt::format(R"({{"type":"charge","key":"{}","data":{{"price":"9.99"}}}})"
                     "\n",
                     key);
}

}  // namespace daybook::test
