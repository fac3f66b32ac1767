// What it saves to keep a program loaded, and to call it in runs.
#include <fmt/core.h>

#include <array>
#include <fstream>

#include "engine/values/text.h"
#include "tests/bench/measure.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/sqlite.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

struct CalledProgram {
  std::string_view name;
  std::string_view keys;
  // Enough for a second or so.
  std::int64_t calls;
};

constexpr std::array called_programs{
    CalledProgram{"executable", "run = 'TRIVIAL'", 1'500},
    CalledProgram{"library", "run = 'TRIVIAL.DLL'", 5'000},
    CalledProgram{"idempotent library", "run = 'TRIVIAL.DLL'\nidempotent = true", 50'000}};

double callsASecond(const std::filesystem::path& site, const CalledProgram& program,
                    std::int64_t calls) {
  std::filesystem::remove_all(site);
  std::filesystem::create_directories(site / "programs");
  for (const char* file : {"TRIVIAL", "TRIVIAL.so"}) {
    std::filesystem::copy(std::filesystem::path(BENCH_FIXTURES) / file, site / "programs");
  }
  std::ofstream(site / "site.toml") << R"([site]
id = "bench"
name = "Benchmark"
time_zone = "UTC"
currency = "EUR"
[queue.calls]
[type.call]
queue = "calls"
program = "trivial"
fields = { number = "integer" }
[program.trivial]
)" << program.keys << '\n';
  std::ofstream input(site / "calls.jsonl");
  for (std::int64_t call = 0; call < calls; ++call) {
    input << fmt::format(R"({{"type":"call","key":"{0:08}","data":{{"number":{0}}}}})", call)
          << '\n';
  }
  input.close();
  runCommand(daybookctl(site, {"apply"}));

  const double seconds = secondsTaken([&] {
    runCommand(daybookctl(site, {"submit", site / "calls.jsonl", "--wait"}));
  });
  const Database database(site / "daybook.db", SQLITE_OPEN_READONLY);
  require(database.integer("SELECT count(*) FROM daybook_register") == calls,
          "not all were posted");
  return static_cast<double>(calls) / seconds;
}

void measurePrograms(const Plan& plan) {
  std::array<std::vector<double>, called_programs.size()> rates;
  for (int run = 0; run < plan.runs; ++run) {
    for (std::size_t at = 0; at < rates.size(); ++at) {
      const CalledProgram& program = called_programs.at(at);
      rates.at(at).push_back(
          callsASecond(plan.folder / "site", program, program.calls / plan.shrink));
    }
  }
  std::vector<TableRow> rows{{"one worker", "calls a second", "times the executable"}};
  for (std::size_t at = 0; at < rates.size(); ++at) {
    const double rate = median(rates.at(at));
    rows.push_back({std::string(called_programs.at(at).name),
                    grouped(static_cast<std::int64_t>(rate)),
                    fmt::format("{:.1f}", rate / median(rates.front()))});
  }
  printTable(rows);
}

[[maybe_unused]] const bool programs_section = registerSection(
    "programs", {"one C source as executable, library and idempotent library", measurePrograms});

}  // namespace
}  // namespace daybook::bench
