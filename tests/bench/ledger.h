#pragma once

#include <vector>

#include "tests/bench/sale.h"
#include "tests/bench/sqlite.h"

namespace daybook::bench {

// The master files of a peer that is only a queue: SQLite, with every technique known to speed it.
class Ledger {
 public:
  // Replaces any ledger at `path` by a new one.
  explicit Ledger(const std::filesystem::path& path);
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  void begin() { begin_.run(); }
  // Does nothing if the key is already in the register.
  void post(const Sale& sale);
  void commit() { commit_.run(); }
  Totals totals() const;

 private:
  void auditUpdate(const char* table, std::int64_t row);
  void auditNumber(std::int64_t number);

  Database database_;
  Statement begin_{database_, "BEGIN IMMEDIATE"};
  Statement commit_{database_, "COMMIT"};
  Statement find_key_{database_, "SELECT 1 FROM register WHERE key = ?"};
  Statement update_item_{database_, "UPDATE item SET on_hand = on_hand - ? WHERE id = ?"};
  Statement update_account_{database_, "UPDATE account SET balance = balance + ? WHERE id = ?"};
  Statement add_to_register_{database_, "INSERT OR IGNORE INTO register VALUES (?, ?, ?)"};
  std::vector<std::uint8_t> audit_;
};

// For a database with the master files of site/schema.sql, whose register holds `count` sales.
Totals masterTotals(const Database& database, std::int64_t count);

}  // namespace daybook::bench
