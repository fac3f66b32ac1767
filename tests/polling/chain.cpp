#include "tests/polling/chain.h"

#include <csignal>
#include <future>
#include <set>
#include <thread>

#include "engine/protocol/masters.h"
#include "tests/support/outside_sql.h"
#include "tests/support/program.h"

namespace daybook::test {
namespace {

std::vector<protocol::FieldText> fieldsOf(const std::string& fields) {
  std::vector<protocol::FieldText> all;
  for (const std::string_view field : split(fields, ' ')) {
    const std::vector<std::string_view> sides = split(field, '=');
    all.push_back({std::string(sides.at(0)), std::string(sides.at(1))});
  }
  return all;
}

std::deque<ChainSite> chainOf(int branches, const std::map<std::string, std::string>& down,
                              const std::map<std::string, std::string>& up,
                              const std::string& more) {
  std::string links;
  for (int branch = 1; branch <= branches; ++branch) {
    links += ChainSite::linkTo(fmt::format("b{}", branch), down);
  }
  std::deque<ChainSite> sites;
  sites.emplace_back("ho", links + more);
  for (int branch = 1; branch <= branches; ++branch) {
    sites.emplace_back(fmt::format("b{}", branch), ChainSite::linkTo("ho", up));
  }
  return sites;
}

}  // namespace

ChainSite::ChainSite(std::string id, const std::string& links, const std::string& more_schema)
    : id_(std::move(id)) {
  folder_.write("site.toml", fmt::format(R"([site]
id = "{}"
{}
time_zone = "UTC"
currency = "GBP"
first_day = 2026-03-02
schema = ["schema.sql"]
[master.item]
money = ["price"]
[queue.sales]
[type.sale]
queue = "sales"
program = "post"
amount = ":quantity * :price"
fields = {{ item = "text", quantity = "integer", price = "money" }}
[program.post]
sql = "post.sql"
{})",
                                         id_, id_ == "ho" ? "" : "parent = \"ho\"", links));
  folder_.write("schema.sql", R"(
CREATE TABLE barcode (digits TEXT PRIMARY KEY, code TEXT NOT NULL REFERENCES item) STRICT;
CREATE TABLE item (code TEXT PRIMARY KEY, name TEXT, price INTEGER, on_hand INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO item VALUES ('A', 'Apple', 1000, 0);)" +
                                  more_schema);
  folder_.write("post.sql", R"(
SELECT refuse('There is no item ' || :item) WHERE NOT EXISTS (SELECT 1 FROM item WHERE code = :item);
UPDATE item SET on_hand = on_hand - :quantity WHERE code = :item;)");
  folder_.write("secret", std::string(32, 's'));
  restart();
  call(protocol::Apply{});
}

std::string ChainSite::linkTo(const std::string& peer, std::map<std::string, std::string> keys) {
  const std::string all = R"({ masters = ["*"], types = ["*"] })";
  keys.insert(
      {{"folder", "\"box\""}, {"secret_file", "\"secret\""}, {"send", all}, {"receive", all}});
  std::string toml = "[link." + peer + "]\n";
  for (const auto& [key, value] : keys) {
    toml += fmt::format("{} = {}\n", key, value);
  }
  return toml;
}

void ChainSite::put(const std::string& master, const std::string& fields) const {
  call(protocol::PutRecord{{master, fieldsOf(fields)}});
}

void ChainSite::remove(const std::string& master, const std::string& key) const {
  call(protocol::DeleteRecord{{master, fieldsOf(key)}});
}

void ChainSite::sell(const std::string& key, const std::string& item, std::int64_t quantity) const {
  call(protocol::Submit{protocol::WaitFor::posted, sale(key, item, quantity)});
}

protocol::LinkStatus ChainSite::link(const std::string& peer) const {
  return call(protocol::ListLinks{peer}).at(0);
}

std::string ChainSite::sql(const std::string& query) const {
  return runSql(folder_.path(), query);
}

std::string ChainSite::masters() const {
  return sql("SELECT code, name, price FROM item ORDER BY 1; SELECT * FROM barcode ORDER BY 1");
}

void ChainSite::stop() {
  open_.client.reset();
  open_.engine.reset();
}

void ChainSite::restart() {
  stop();
  open_ = openSite(
      {.folder = folder_.path(), .resident = false, .may_create = true, .clock = &clock_}, true);
}

void ChainSite::crash(std::chrono::microseconds after) {
  stop();
  Program engine({programFolder() + "/daybookctl", {"-s", folder_.path().c_str(), "serve"}});
  engine.readLine();
  const auto polling = std::async(std::launch::async, [this] {
    errorOf([this] { Client(folder_.path()).call(protocol::Poll{}); });
  });
  std::this_thread::sleep_for(after);
  if (const Ended ended = engine.endWith(SIGKILL); ended.status != -1) {
    fail(ErrorCode::internal, "the engine ended by itself: {}", ended.err.toStdString());
  }
  polling.wait();
  restart();
}

std::string ChainSite::copy() {
  stop();
  std::string database = folder_.read("daybook.db");
  restart();
  return database;
}

void ChainSite::replaceWith(const std::string& database) {
  stop();
  folder_.write("daybook.db", database);
  restart();
}

std::vector<PacketFile> pollAndCollect(const ChainSite& site) {
  site.call(protocol::Poll{});
  std::set<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(site.files().path() / "box")) {
    // A killed engine may have left one half written, under another name.
    if (file.path().extension() == ".packet") {
      names.insert(file.path().filename());
    }
  }
  std::vector<PacketFile> packets;
  for (const std::string& name : names) {
    packets.push_back({name, site.files().read("box/" + name)});
    std::filesystem::remove(site.files().path() / "box" / name);
  }
  return packets;
}

void deliver(const PacketFile& packet, const std::vector<ChainSite*>& sites) {
  for (const ChainSite* site : sites) {
    if (split(packet.name, '@').at(1) == site->id()) {
      site->files().write("box/" + packet.name, packet.bytes);
    }
  }
}

// A gap shows in one round, is answered in the next, and is filled in the third.
void settle(const std::vector<ChainSite*>& sites) {
  for (int round = 0, quiet = 0; quiet < 3; ++round, ++quiet) {
    if (round == 60) {
      fail(ErrorCode::internal, "the traffic never ends");
    }
    for (const ChainSite* site : sites) {
      for (const PacketFile& packet : pollAndCollect(*site)) {
        quiet = packet.name.ends_with("latest.packet") ? quiet : -1;
        deliver(packet, sites);
      }
    }
  }
}

Chain::Chain(int branches, const std::map<std::string, std::string>& down,
             const std::map<std::string, std::string>& up, const std::string& more)
    : sites(chainOf(branches, down, up, more)), ho(sites.at(0)), b1(sites.at(1)) {
  for (ChainSite& site : sites) {
    all.push_back(&site);
  }
}

}  // namespace daybook::test
