#include "tests/support/test_site.h"

#include <unistd.h>

#include <fstream>
#include <sstream>

#include "tests/support/outside_sql.h"

namespace daybook::test {

TestFolder::TestFolder() {
  const bool in_memory =
      ::access("/dev/shm", W_OK) == 0 && std::filesystem::space("/dev/shm").available > (1U << 30U);
  std::string name = (in_memory ? "/dev/shm" : std::filesystem::temp_directory_path().string()) +
                     "/daybook-test-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    failWithErrno(ErrorCode::internal, name);
  }
  path_ = name;
}

TestFolder::~TestFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void TestFolder::write(const std::string& name, std::string_view text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << text;
}

std::string TestFolder::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return text.str();
}

Files Shop::files() const {
  Files all = extra;
  all.emplace("site.toml", fmt::format(R"([site]
id = "shop-1"
name = "Test shop"
time_zone = "Europe/London"
currency = "GBP"
first_day = 2026-03-02
schema = ["schema.sql"]

[master.item]
money = ["sales"]

[type.sale]
queue = "sales"
program = "post"
amount = ":quantity * :price"
order_key = "item"
fields = {{ item = "text", quantity = "integer", price = "money", note = "text?" }}

[queue.sales]
{}

[program.post]
{}

{}
)",
                                       queue, program, more));
  all.emplace("schema.sql", R"(
CREATE TABLE item (code TEXT PRIMARY KEY, on_hand INTEGER NOT NULL, sales INTEGER NOT NULL) STRICT;
INSERT INTO item VALUES ('A', 100, 0), ('B', 100, 0);
)");
  all.emplace("post.sql", R"(
UPDATE item SET on_hand = on_hand - :quantity, sales = sales + :quantity * :price WHERE code = :item;
SELECT refuse('There is no item ' || :item) WHERE NOT EXISTS (SELECT 1 FROM item WHERE code = :item);
SELECT refuse('Too few of ' || :item) FROM item WHERE code = :item AND on_hand < 0;
)");
  return all;
}

std::string sale(std::string_view key, std::string_view item, std::int64_t quantity,
                 std::string_view price, std::string_view more) {
  return fmt::format(
      R"({{"type":"sale","key":"{}",{}{}"data":{{"item":"{}","quantity":{},"price":"{}"}}}})"
      "\n",
      key, more, more.empty() ? "" : ",", item, quantity, price);
}

TestSite::TestSite(const Files& files, std::string_view time) {
  if (!time.empty()) {
    clock_.set(time);
  }
  for (const auto& [name, text] : files) {
    folder_.write(name, text);
  }
  start();
  apply();
}

protocol::Applied TestSite::apply(const Files& files) const {
  for (const auto& [name, text] : files) {
    folder_.write(name, text);
  }
  return call(protocol::Apply{});
}

protocol::Receipt TestSite::submit(std::string json, protocol::WaitFor wait) const {
  return call(protocol::Submit{wait, std::move(json)});
}

protocol::Status TestSite::status() const {
  return call(protocol::GetStatus{});
}

protocol::QueueStatus TestSite::queue(std::string_view name) const {
  for (const protocol::QueueStatus& each : status().queues) {
    if (each.name == name) {
      return each;
    }
  }
  fail(ErrorCode::not_found, "there is no queue {}", name);
}

protocol::Status TestSite::drain() const {
  protocol::Status drained = call(protocol::Drain{});
  if (!drained.idle) {
    fail(ErrorCode::internal, "the queues did not come to rest");
  }
  return drained;
}

protocol::TransactionDetail TestSite::show(std::string key, std::string type) const {
  return call(protocol::ShowTransaction{std::move(type), std::move(key)});
}

std::string TestSite::problems() const {
  return joined(call(protocol::Verify{}).problems, "\n");
}

std::string TestSite::sql(const std::string& query) const {
  return runSql(folder(), query);
}

void TestSite::tamper(const std::string& statements) const {
  runSql(folder(), statements, true);
}

void TestSite::stop() {
  open_.client.reset();
  open_.engine.reset();
}

void TestSite::start() {
  open_ = openSite({.folder = folder(), .may_create = true, .clock = &clock_});
}

void TestSite::restart() {
  stop();
  start();
}

std::string errorOf(const std::function<void()>& act) {
  try {
    act();
  } catch (const Error& error) {
    return fmt::format("{}: {}", nameOf(error.code()), error.what());
  }
  return "no error";
}

}  // namespace daybook::test
