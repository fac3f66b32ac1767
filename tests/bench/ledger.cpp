#include "tests/bench/ledger.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/values/descriptor.h"
#include "tests/bench/gathering_vfs.h"
#include "tests/bench/measure.h"

namespace daybook::bench {
namespace {

constexpr int page_size = 4096;
constexpr int pages_a_checkpoint = 4096;

// A long-running process overwrites a WAL that has already grown, which makes a sync cheaper.
void growWal(const std::filesystem::path& path) {
  // A page at a time: large writes leave large page-cache folios, which small ones then pay for.
  const std::string page(page_size, '\0');
  const Descriptor wal = Descriptor::open(path, O_WRONLY | O_CREAT | O_TRUNC);
  for (int written = 0; written < pages_a_checkpoint * 9 / 8; ++written) {
    wal.write(page, "the WAL");
  }
  require(fsync(wal.get()) == 0, "cannot sync the WAL");
}

void createLedger(const std::filesystem::path& path) {
  std::filesystem::remove(path);
  const Database database(path, Database::read_write);
  database.execute(R"(
    CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT, on_hand INTEGER);
    CREATE TABLE account (id INTEGER PRIMARY KEY, name TEXT, balance INTEGER);
    CREATE TABLE register (key TEXT UNIQUE, payload TEXT, audit BLOB);
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
      INSERT INTO item SELECT i, printf('Stock item %05d', i), 1000000 FROM n;
    INSERT INTO account
      SELECT id, printf('Customer %05d', id), 1000000000 FROM item WHERE id <= 1000;
    PRAGMA journal_mode = WAL;
  )");
}

Database openNewLedger(const std::filesystem::path& path) {
  createLedger(path);
  growWal(path.string() + "-wal");
  Database database(path, Database::read_write, gatheringVfs());
  database.execute(R"(
    PRAGMA locking_mode = EXCLUSIVE;
    PRAGMA secure_delete = OFF;
    PRAGMA temp_store = MEMORY;
    PRAGMA synchronous = FULL;
    PRAGMA cache_size = -65536;
  )");
  sqlite3_wal_autocheckpoint(database.handle(), pages_a_checkpoint);
  return database;
}

}  // namespace

Ledger::Ledger(const std::filesystem::path& path) : database_(openNewLedger(path)) {
  sqlite3_preupdate_hook(
      database_.handle(),
      [](void* self, sqlite3*, int operation, const char*, const char* table, sqlite3_int64 row,
         sqlite3_int64) {
        if (operation == SQLITE_UPDATE) {
          static_cast<Ledger*>(self)->auditUpdate(table, row);
        }
      },
      this);
}

void Ledger::post(const Sale& sale) {
  // The register row carries the audit and so comes last, too late to refuse a duplicate.
  if (find_key_.run(sale.key) != 0) {
    return;
  }
  audit_.clear();
  update_item_.run(sale.quantity, sale.item);
  update_account_.run(sale.amount, sale.account);
  add_to_register_.run(sale.key, sale.json, audit_);
}

Totals Ledger::totals() const {
  return masterTotals(database_,
                      database_.integer("SELECT count(*) FROM register WHERE length(audit) > 0"));
}

// Packs the table, the row, and the column, before and after of each integer that changed.
void Ledger::auditUpdate(const char* table, std::int64_t row) {
  sqlite3* handle = database_.handle();
  audit_.push_back(static_cast<std::uint8_t>(table[0]));
  auditNumber(row);
  for (int column = 1; column < sqlite3_preupdate_count(handle); ++column) {
    sqlite3_value* before = nullptr;
    sqlite3_value* after = nullptr;
    sqlite3_preupdate_old(handle, column, &before);
    sqlite3_preupdate_new(handle, column, &after);
    if (sqlite3_value_type(after) != SQLITE_INTEGER) {
      continue;
    }
    const std::int64_t from = sqlite3_value_int64(before);
    const std::int64_t to = sqlite3_value_int64(after);
    if (from != to) {
      auditNumber(column);
      auditNumber(from);
      auditNumber(to);
    }
  }
  audit_.push_back(0);
}

void Ledger::auditNumber(std::int64_t number) {
  auto bits = static_cast<std::uint64_t>(number);
  for (; bits >= 0x80; bits >>= 7) {
    audit_.push_back(static_cast<std::uint8_t>(bits | 0x80));
  }
  audit_.push_back(static_cast<std::uint8_t>(bits));
}

Totals masterTotals(const Database& database, std::int64_t count) {
  return {count, -database.integer("SELECT sum(on_hand) FROM item"),
          database.integer("SELECT sum(balance) FROM account")};
}

}  // namespace daybook::bench
