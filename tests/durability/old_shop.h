#pragma once

#include "engine/protocol/days.h"
#include "tests/support/test_site.h"

// What the tests of backups, archives and faults do to the shop.
namespace daybook::test {

// Sorted, with spaces between them.
std::string namesIn(const std::filesystem::path& folder);
// Empty if there is none.
std::string factOf(const TestSite& site, const std::string& name);
// A sale of nothing, with a note of 60 KB.
std::string bulkySale(int key);

// A rush is one request that is read beside the writer, and whose keys make a run of their own that
// overlaps every other. They are "N~RUSH", and the sales change no stock.
inline constexpr int sales_a_rush = 1000;
std::string rushOfSales(std::size_t rush);
// How many sales the site has of each.
std::map<std::size_t, int> storedRushes(const TestSite& site);
bool isMergingKeys(const TestSite& site);

// Returns once the day is no longer complete_in_progress.
protocol::DayInfo endDay(Client& client, Date date, bool force = false);
// Overwrites the first page of a table, while the engine is stopped.
void damageTable(const TestSite& site, const std::string& table);

// Adds the type `charge`, which is like a sale, on the queue `charges`. `program` has the keys of
// its program.
std::string chargeDefinitions(std::string_view program, std::string_view queue = {});
std::string charge(std::string_view key);

}  // namespace daybook::test
