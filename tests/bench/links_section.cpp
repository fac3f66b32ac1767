// What polling costs: a backlog over each carrier, one sale's way to head office, and many links.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <fstream>
#include <thread>

#include "engine/protocol/json_view.h"
#include "engine/values/text.h"
#include "tests/bench/sections.h"
#include "tests/bench/site.h"
#include "tests/bench/sqlite.h"
#include "tests/bench/system.h"
#include "tests/bench/table.h"

namespace daybook::bench {
namespace {

namespace fs = std::filesystem;

void makeLinkedSite(const fs::path& folder, const std::string& id, const std::string& links) {
  fs::copy(BENCH_SOURCE_FOLDER "/site", folder);
  std::ifstream model(folder / "site.toml");
  std::string toml{std::istreambuf_iterator<char>(model), {}};
  const std::string_view own = R"(id = "bench")";
  toml.replace(toml.find(own), own.size(),
               fmt::format("id = '{}'\n{}", id, id == "ho" ? "" : "parent = 'ho'"));
  std::ofstream(folder / "site.toml") << toml << links;
  std::ofstream(folder / "secret") << std::string(32, 's');
  runCommand(daybookctl(folder, {"apply"}));
}

std::string linkText(const std::string& peer, const std::string& carrier) {
  return fmt::format(
      "\n[link.{}]\n{}\nsecret_file = 'secret'\n{} = {{ types = ['sale'] }}\n{} = {{}}\n", peer,
      carrier, peer == "ho" ? "send" : "receive", peer == "ho" ? "receive" : "send");
}

std::string tokenFor(const fs::path& folder) {
  const protocol::JsonDocument answer(
      runCommand(daybookctl(folder, {"token", "add", "b", "--role", "admin", "--json"})));
  return answer.root().find("token")->plain();
}

// A head office that serves TLS, and its branches, which are not yet running.
struct LinkedSites {
  LinkedSites(fs::path where, int branches) : folder(std::move(where)) {
    fs::create_directories(folder);
    const std::string address = fmt::format("{}:{}", loopback_host, freePort());
    std::string links = fmt::format("\n[api]\nlisten = '{}'\ntls = true\n", address);
    for (int branch = 0; branch < branches; ++branch) {
      links += linkText(fmt::format("b{}", branch), "");
    }
    makeLinkedSite(folder / "ho", "ho", links);
    serve("ho", {"serve"});
    for (int branch = 0; branch < branches; ++branch) {
      const std::string id = fmt::format("b{}", branch);
      makeLinkedSite(folder / id, id,
                     linkText("ho", "url = 'https://" + address + "'\nca_file = '../ho/site.crt'"));
    }
    books.emplace(folder / "ho/daybook.db", SQLITE_OPEN_READONLY);
  }

  void serve(const std::string& id, const std::vector<std::string>& words) {
    engines.emplace_back(daybookctl(folder / id, words)).awaitOutput("ready\n");
  }
  HttpConnection openTill(const std::string& id) {
    const std::string token = tokenFor(folder / id);
    const Port port = freePort();
    serve(id, {"serve", "--listen", fmt::format("{}:{}", loopback_host, port)});
    return {port, token};
  }
  // Head office logs nothing but these sales.
  void awaitPosted(std::int64_t count) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (books->integer("SELECT ifnull(max(position), 0) FROM daybook_log") < count) {
      require(std::chrono::steady_clock::now() < deadline, "the sales did not reach head office");
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  fs::path folder;
  std::deque<Process> engines;
  std::optional<Database> books;
};

void postSales(HttpConnection& http, SaleMaker& maker, std::int64_t count, std::size_t size) {
  std::vector<std::string> request(size);
  for (std::int64_t sent = 0; sent < count; sent += std::ssize(request)) {
    std::ranges::for_each(request, [&](std::string& json) { maker.next(json); });
    http.call("POST /v1/transactions", request);
  }
}

// Gives its bulk rate, with the link down.
double fillBranch(const fs::path& folder, std::int64_t count) {
  const std::string token = tokenFor(folder);
  const Port port = freePort();
  fs::rename(folder / "secret", folder / "aside");
  Process engine(
      daybookctl(folder, {"serve", "--listen", fmt::format("{}:{}", loopback_host, port)}));
  engine.awaitOutput("ready\n");
  HttpConnection http{port, token};
  SaleMaker maker;
  const double seconds = secondsTaken([&] {
    postSales(http, maker, count, bulk_size);
    http.call("POST /v1/drain");
  });
  return static_cast<double>(count) / seconds;
}

double packetShareOfCsv(const fs::path& folder, std::int64_t count) {
  makeLinkedSite(folder, "b0", linkText("ho", "folder = 'box'"));
  fillBranch(folder, count);
  fs::rename(folder / "aside", folder / "secret");
  runCommand(daybookctl(folder, {"poll"}));
  std::uintmax_t bytes = 0;
  for (const auto& file : fs::directory_iterator(folder / "box")) {
    bytes += file.file_size();
  }
  const std::int64_t csv =
      Database(folder / "daybook.db", SQLITE_OPEN_READONLY)
          .integer(
              "SELECT sum(length(key) + 1 + (SELECT sum(length(value) + 1) FROM "
              "json_each(data))) FROM daybook_register");
  return static_cast<double>(bytes) / static_cast<double>(csv);
}

void measureLinks(const Plan& plan) {
  const std::int64_t backlog = 200'000 / plan.shrink;
  const int many = static_cast<int>(200 / plan.shrink);
  std::vector<TableRow> rows{{"polling", "figure"}};
  {
    LinkedSites sites(plan.folder / "one", 1);
    const double bulk = fillBranch(sites.folder / "b0", backlog);
    fs::rename(sites.folder / "b0/aside", sites.folder / "b0/secret");
    std::optional<HttpConnection> till;
    const double rate = static_cast<double>(backlog) / secondsTaken([&] {
                          runCommand(daybookctl(sites.folder / "b0", {"token", "revoke", "b"}));
                          till = sites.openTill("b0");
                          sites.awaitPosted(backlog);
                        });
    rows.push_back({"bulk posting at the branch, a second", grouped(std::llround(bulk))});
    rows.push_back({"its backlog posted at head office over HTTPS, a second",
                    fmt::format("{} ({:.0f} %)", grouped(std::llround(rate)), 100 * rate / bulk)});
    SaleMaker maker;
    double longest = 0;
    for (int sale = 1; sale <= 20; ++sale) {
      longest = std::max(longest, secondsTaken([&] {
                           postSales(*till, maker, 1, 1);
                           sites.awaitPosted(backlog + sale);
                         }));
    }
    rows.push_back({"one sale to posted at head office, longest of 20, ms",
                    fmt::format("{:.0f}", 1000 * longest)});
  }
  rows.push_back(
      {"packets, of the same sales as CSV",
       fmt::format("{:.0f} %", 100 * packetShareOfCsv(plan.folder / "files", backlog / 10))});

  LinkedSites sites(plan.folder / "many", many);
  std::vector<HttpConnection> tills;
  tills.reserve(static_cast<std::size_t>(many));
  for (int branch = 0; branch < many; ++branch) {
    tills.push_back(sites.openTill(fmt::format("b{}", branch)));
  }
  SaleMaker maker;
  const double seconds = secondsTaken([&] {
    std::ranges::for_each(tills, [&](HttpConnection& till) { postSales(till, maker, 100, 100); });
    sites.awaitPosted(maker.made().count);
  });
  rows.push_back({fmt::format("100 sales at each of {} branches to posted at head office, s", many),
                  fmt::format("{:.2f}", seconds)});
  rows.push_back({"head office's peak memory then, MiB",
                  fmt::format("{:.0f}", sites.engines.front().peakResidentMib())});
  printTable(rows);
}

[[maybe_unused]] const bool links_section =
    registerSection("links", {"a backlog and one sale over a link, and 200 links", measureLinks});

}  // namespace
}  // namespace daybook::bench
