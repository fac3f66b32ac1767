#pragma once

#include <atomic>
#include <functional>
#include <map>

#include "engine/protocol/status.h"
#include "engine/protocol/transactions.h"
#include "engine/site/open_site.h"

namespace daybook::test {

// A folder that is removed with all that is in it. It is in memory where the system has a place
// for that, because few tests are about the disk.
class TestFolder {
 public:
  TestFolder();
  TestFolder(const TestFolder&) = delete;
  TestFolder& operator=(const TestFolder&) = delete;
  ~TestFolder();

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, std::string_view text) const;
  // Empty if there is no such file.
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

// A wall clock that runs, and can be made to jump.
class TestClock final : public Clock {
 public:
  Instant now() const override { return systemClock().now() + offset_.load(); }
  void jump(Duration by) { offset_ = offset_.load() + by; }
  // "2026-03-29T00:59:00Z"
  void set(std::string_view time) { jump(DateTime::parse(time).instant() - now()); }

 private:
  std::atomic<Duration> offset_{};
};

// By path from the site's folder.
using Files = std::map<std::string, std::string>;

// A small shop, "shop-1" in Europe/London, whose first day is 2026-03-02.
//
//   item(code, on_hand, sales)   has A and B, with 100 of each
//   sale {item, quantity, price, note?}   on the queue `sales`, posted by `post` (post.sql)
//
// Its script takes the quantity off the item, and then refuses an unknown item or one that is
// short. `queue` goes into [queue.sales], `program` replaces the keys of [program.post], and `more`
// ends site.toml.
struct Shop {
  std::string queue;
  std::string program = R"(sql = "post.sql")";
  std::string more;
  // Added to the shop's own, or in their place.
  Files extra;

  Files files() const;
};

// One transaction of the shop, as a line of JSON. `more` is further members, such as "date".
std::string sale(std::string_view key, std::string_view item = "A", std::int64_t quantity = 1,
                 std::string_view price = "2.50", std::string_view more = {});

// A real site with a resident engine in this process, applied and ready.
class TestSite {
 public:
  // `time` sets the clock first.
  explicit TestSite(const Files& files = Shop().files(), std::string_view time = {});

  const std::filesystem::path& folder() const { return folder_.path(); }
  const TestFolder& files() const { return folder_; }
  TestClock& clock() { return clock_; }
  Client& client() const { return *open_.client; }

  template <class Operation>
  typename Operation::Response call(Operation operation) const {
    return client().call(std::move(operation));
  }
  // Writes the files, and applies the site.
  protocol::Applied apply(const Files& files = {}) const;
  protocol::Receipt submit(std::string json, protocol::WaitFor wait = {}) const;
  protocol::Status status() const;
  protocol::QueueStatus queue(std::string_view name = "sales") const;
  // Waits until nothing more can run.
  protocol::Status drain() const;
  protocol::TransactionDetail show(std::string key, std::string type = "sale") const;
  // What `verify` finds, a problem to a line.
  std::string problems() const;

  // Reads daybook.db as an outside tool would. Columns are joined by |, and rows by spaces.
  std::string sql(const std::string& query) const;
  // Changes it behind the engine's back, so only while that is stopped.
  void tamper(const std::string& statements) const;

  void stop();
  void start();
  void restart();

 private:
  TestFolder folder_;
  TestClock clock_;
  OpenSite open_;
};

// "conflict: …", the Error that `act` throws, or "no error".
std::string errorOf(const std::function<void()>& act);

}  // namespace daybook::test

// Compares text, and shows both sides if it differs.
#define COMPARE_TEXT(actual, expected)                  \
  QCOMPARE(QString::fromStdString(std::string(actual)), \
           QString::fromStdString(std::string(expected)))

#define VERIFY_CONTAINS(text, part)                                           \
  do {                                                                        \
    const std::string whole_text{std::string_view(text)};                     \
    QVERIFY2(whole_text.find(part) != std::string::npos, whole_text.c_str()); \
  } while (false)
