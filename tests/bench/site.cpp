#include "tests/bench/site.h"

#include <fmt/core.h>

#include <fstream>

#include "engine/protocol/json_view.h"
#include "tests/bench/ledger.h"
#include "tests/bench/measure.h"

namespace daybook::bench {
namespace {

protocol::JsonView memberOf(const protocol::JsonView& object, std::string_view name) {
  const auto member = object.find(name);
  if (!member) {
    abandon(fmt::format("no \"{}\" in {}", name, object.json()));
  }
  return *member;
}

// Gives a token for it.
std::string createSite(const std::filesystem::path& folder, std::string_view more) {
  std::filesystem::remove_all(folder);
  std::filesystem::copy(BENCH_SOURCE_FOLDER "/site", folder);
  std::ofstream(folder / "site.toml", std::ios::app) << more;
  runCommand(daybookctl(folder, {"apply"}));
  const protocol::JsonDocument answer(
      runCommand(daybookctl(folder, {"token", "add", "bench", "--role", "admin", "--json"})));
  return memberOf(answer.root(), "token").plain();
}

}  // namespace

Command daybookctl(const std::filesystem::path& site, const std::vector<std::string>& arguments) {
  Command command{{BENCH_DAYBOOKCTL, "-s", site}};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  return command;
}

Command consolePace(const std::filesystem::path& scratch,
                    const std::vector<std::string>& arguments) {
  Command command{
      {"env", "QT_QPA_PLATFORM=offscreen", "TMPDIR=" + scratch.string(), BENCH_CONSOLE_PACE}};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  return command;
}

ServedSite::ServedSite(std::filesystem::path folder, std::string_view more)
    : folder_(std::move(folder)),
      token_(createSite(folder_, more)),
      engine_(
          daybookctl(folder_, {"serve", "--listen", fmt::format("{}:{}", loopback_host, port_)})) {
  engine_.awaitOutput("ready\n");
  watcher_ = connect();
}

std::int64_t ServedSite::count(std::string_view name) {
  const protocol::JsonDocument status(watcher_->call("GET /v1/status"));
  return memberOf(memberOf(status.root(), "totals"), name).integer();
}

std::string ServedSite::today() {
  const protocol::JsonDocument status(watcher_->call("GET /v1/status"));
  return memberOf(memberOf(status.root(), "day"), "date").plain();
}

Totals ServedSite::masters() const {
  const Database database(folder_ / "daybook.db", SQLITE_OPEN_READONLY);
  return masterTotals(database, database.integer("SELECT count(*) FROM daybook_register"));
}

Totals ServedSite::totals() {
  require(count("waiting") == 0, "the queue is not empty");
  const Database database(folder_ / "daybook.db", SQLITE_OPEN_READONLY);
  const Totals found = masters();
  const std::int64_t changes =
      database.integer("SELECT count(*) FROM daybook_audit WHERE register_id IS NOT NULL");
  require(changes == 2 * found.count, "audit rows are missing");
  return found;
}

}  // namespace daybook::bench
