// PostgreSQL as both queue and master files. Senders use a prepared INSERT, or COPY for bulk; one
// set-based statement claims a batch with SKIP LOCKED and posts it.
#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "engine/values/text.h"
#include "tests/bench/loopback.h"
#include "tests/bench/process.h"
#include "tests/bench/system.h"

namespace daybook::bench {
namespace {

constexpr const char* postgres_schema = R"(
  SET client_min_messages = warning;
  DROP TABLE IF EXISTS queue, item, account, audit, register;
  CREATE TABLE queue(id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, key text COLLATE "C",
                     item int, account int, qty int, amount int, payload text);
  CREATE TABLE register(key text COLLATE "C" PRIMARY KEY, id bigint,
                        item int, account int, qty int, amount int, payload text);
  CREATE TABLE item(id int PRIMARY KEY, name text, on_hand bigint) WITH (fillfactor = 50);
  CREATE TABLE account(id int PRIMARY KEY, name text, balance bigint) WITH (fillfactor = 20);
  CREATE TABLE audit(tbl text, key int, before bigint, after bigint);
  INSERT INTO item SELECT i, 'Stock item ' || i, 1000000 FROM generate_series(1, 10000) i;
  INSERT INTO account SELECT i, 'Customer ' || i, 1000000000 FROM generate_series(1, 1000) i;
  ANALYZE item, account;
  SET enable_seqscan = off;  -- the plan is made while the queue is empty
  SET enable_mergejoin = off;
  SET enable_hashjoin = off;
  SET plan_cache_mode = force_generic_plan;
  LISTEN sales;
)";

// All parts of the statement see the masters as they were before it, so running sums give each
// sale's own before and after. That is right for one consumer, which is what runs here.
constexpr const char* post_batch = R"(
  WITH batch AS (
    DELETE FROM queue WHERE ctid = ANY (ARRAY(
      SELECT ctid FROM queue ORDER BY id LIMIT 1000 FOR UPDATE SKIP LOCKED)) RETURNING *),
  sale AS (
    INSERT INTO register SELECT key, id, item, account, qty, amount, payload FROM batch
    ON CONFLICT DO NOTHING RETURNING id, item, account, qty, amount),
  items AS (
    UPDATE item SET on_hand = on_hand - d.qty
    FROM (SELECT item, sum(qty) AS qty FROM sale GROUP BY item) d WHERE id = d.item),
  accounts AS (
    UPDATE account SET balance = balance + d.amount
    FROM (SELECT account, sum(amount) AS amount FROM sale GROUP BY account) d WHERE id = d.account),
  trail AS (
    INSERT INTO audit
    SELECT 'item', item, on_hand - sum(qty) OVER w + qty, on_hand - sum(qty) OVER w
    FROM sale JOIN item i ON i.id = sale.item WINDOW w AS (PARTITION BY item ORDER BY sale.id)
    UNION ALL
    SELECT 'account', account, balance + sum(amount) OVER w - amount, balance + sum(amount) OVER w
    FROM sale JOIN account a ON a.id = sale.account
    WINDOW w AS (PARTITION BY account ORDER BY sale.id))
  SELECT count(*) FROM batch
)";

using PostgresResult = std::unique_ptr<PGresult, decltype(&PQclear)>;

std::int64_t integerAt(const PostgresResult& result, int column) {
  return std::stoll(PQgetvalue(result.get(), 0, column));
}

// A connection, with room for one prepared statement.
class PostgresConnection {
 public:
  explicit PostgresConnection(Port port) : link_(PQconnectdb(address(port).c_str()), PQfinish) {
    require(PQstatus(handle()) == CONNECTION_OK, "cannot connect to PostgreSQL");
  }

  PGconn* handle() const { return link_.get(); }

  PostgresResult checked(PGresult* raw) const {
    PostgresResult result(raw, PQclear);
    if (PQresultStatus(raw) == PGRES_FATAL_ERROR) {
      abandon(PQerrorMessage(handle()));
    }
    return result;
  }
  PostgresResult execute(const char* sql) const { return checked(PQexec(handle(), sql)); }
  void prepare(const std::string& sql) const {
    checked(PQprepare(handle(), "job", sql.c_str(), 0, nullptr));
  }
  PostgresResult runPrepared(std::span<const char* const> values = {}) const {
    return checked(PQexecPrepared(handle(), "job", static_cast<int>(values.size()), values.data(),
                                  nullptr, nullptr, 0));
  }

 private:
  static std::string address(Port port) {
    return fmt::format(
        "user=bench dbname=postgres sslmode=disable gssencmode=disable hostaddr={} port={}",
        loopback_host, port);
  }

  std::unique_ptr<PGconn, decltype(&PQfinish)> link_;
};

class PostgresSender : public Sender {
 public:
  PostgresSender(Port port, bool notify) : postgres_(port) {
    const std::string insert = "INSERT INTO queue VALUES (DEFAULT, $1, $2, $3, $4, $5, $6)";
    postgres_.prepare(notify ? "WITH i AS (" + insert + ") SELECT pg_notify('sales', '')" : insert);
  }

  void submit(std::span<const std::string> sales) override {
    if (sales.size() > 1) {
      copy(sales);
      return;
    }
    const auto row = columns(sales[0]);
    std::array<const char*, column_count> values{};
    std::ranges::transform(row, values.begin(), [](const auto& value) { return value.c_str(); });
    postgres_.runPrepared(values);
  }

 private:
  static constexpr std::size_t column_count = 6;

  static std::array<std::string, column_count> columns(const std::string& json) {
    const Sale sale = scanSale(json);
    return {std::string(sale.key),        std::to_string(sale.item),
            std::to_string(sale.account), std::to_string(sale.quantity),
            std::to_string(sale.amount),  json};
  }

  // A sale has no tab, line break or backslash, so COPY needs no escaping.
  void copy(std::span<const std::string> sales) {
    std::string rows;
    for (const std::string& json : sales) {
      for (const std::string& value : columns(json)) {
        rows.append(value).push_back('\t');
      }
      rows.back() = '\n';
    }
    postgres_.execute("COPY queue(key, item, account, qty, amount, payload) FROM STDIN");
    PQputCopyData(postgres_.handle(), rows.data(), static_cast<int>(rows.size()));
    PQputCopyEnd(postgres_.handle(), nullptr);
    while (PGresult* result = PQgetResult(postgres_.handle())) {
      postgres_.checked(result);
    }
  }

  PostgresConnection postgres_;
};

class PostgresPipeline : public Pipeline {
 public:
  PostgresPipeline(Port port, bool notify, OnPosted on_posted)
      : port_(port), notify_(notify), postgres_(port), on_posted_(std::move(on_posted)) {
    postgres_.execute(postgres_schema);
    postgres_.execute("CHECKPOINT");
    postgres_.prepare(post_batch);
  }

  std::unique_ptr<Sender> connect() override {
    return std::make_unique<PostgresSender>(port_, notify_);
  }

  std::size_t consume() override {
    const auto count = static_cast<std::size_t>(integerAt(postgres_.runPrepared(), 0));
    if (count > 0) {
      on_posted_(count);
    }
    if (!takeNotifications() && (count == 0 || notify_)) {
      pollfd link{.fd = PQsocket(postgres_.handle()), .events = POLLIN};
      poll(&link, 1, notify_ ? 20 : 1);
      takeNotifications();
    }
    return count;
  }

  Totals totals() override {
    const PostgresResult sums = postgres_.execute(R"(
      SELECT (SELECT count(*) FROM register), (SELECT -sum(on_hand) FROM item),
             (SELECT sum(balance) FROM account), (SELECT count(*) FROM audit),
             (SELECT count(*) FROM queue))");
    require(integerAt(sums, 3) == 2 * integerAt(sums, 0), "audit rows are missing");
    require(integerAt(sums, 4) == 0, "the queue table is not empty");
    return {integerAt(sums, 0), integerAt(sums, 1), integerAt(sums, 2)};
  }

 private:
  bool takeNotifications() {
    bool any = false;
    PQconsumeInput(postgres_.handle());
    while (PGnotify* notification = PQnotifies(postgres_.handle())) {
      PQfreemem(notification);
      any = true;
    }
    return any;
  }

  Port port_;
  bool notify_;
  PostgresConnection postgres_;
  OnPosted on_posted_;
};

// PostgreSQL refuses to run as root.
std::optional<Account> handOverIfRoot(const std::filesystem::path& folder) {
  if (geteuid() != 0) {
    return std::nullopt;
  }
  const passwd* owner = getpwnam("postgres");
  if (owner == nullptr || chown(folder.c_str(), owner->pw_uid, owner->pw_gid) != 0) {
    abandon("cannot give the data folder to the user postgres");
  }
  return Account{owner->pw_uid, owner->pw_gid};
}

// Creates a cluster in `folder`, and gives the command that serves it.
Command createCluster(const std::filesystem::path& folder, Port port) {
  const std::filesystem::path programs = trimmed(runCommand({{"pg_config", "--bindir"}}));
  const std::optional<Account> account = handOverIfRoot(folder);
  runCommand({{programs / "initdb", "-D", folder, "-U", "bench", "-A", "trust", "--no-locale"},
              folder,
              account});
  return {{programs / "postgres", "-D", folder, "-h", loopback_host, "-p", std::to_string(port),
           "--unix_socket_directories=", "--fsync=on", "--synchronous_commit=on",
           "--wal_sync_method=fdatasync", "--shared_buffers=512MB", "--max_wal_size=4GB",
           "--min_wal_size=1GB", "--work_mem=32MB", "--jit=off", "--random_page_cost=1.1",
           "--max_parallel_workers_per_gather=0"},
          folder,
          account};
}

class PostgresSystem : public System {
 public:
  explicit PostgresSystem(const std::filesystem::path& folder)
      : server_(createCluster(folder, port_)) {
    server_.awaitOutput("ready to accept connections");
  }

  // COPY accepts far faster than the consumer posts, so a run is capped to keep the queue short.
  Tuning tuning() const override {
    return {.gathering = std::chrono::milliseconds(30), .most_sales_a_run = 200'000};
  }

  // NOTIFY makes commits take turns, so only a timed shape uses it; the others poll.
  std::unique_ptr<Pipeline> open(const Shape& shape, OnPosted on_posted) override {
    return std::make_unique<PostgresPipeline>(port_, shape.timed(), std::move(on_posted));
  }

 private:
  Port port_ = freePort();
  Process server_;
};

}  // namespace

std::unique_ptr<System> startPostgres(const std::filesystem::path& folder) {
  return std::make_unique<PostgresSystem>(folder);
}

}  // namespace daybook::bench
