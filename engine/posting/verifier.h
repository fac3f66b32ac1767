#pragma once

#include "engine/books/totals.h"
#include "engine/operations/operations.h"
#include "engine/protocol/site.h"

namespace daybook {

// Serves `verify`: has SQLite check the file, and recomputes the control totals and the register's
// hashes from the rows.
class Verifier {
 public:
  // A further check, which may take it that the stored totals agree with the rows.
  using Check = std::function<void(Database& db, std::vector<std::string>& problems)>;

  Verifier(Store& store, Catalog& catalog, Operations& operations);

  // While the engine is being wired.
  void addCheck(Check check) { checks_.push_back(std::move(check)); }

  enum class Archives { checked, skipped };
  // The site's database, or a copy of it. It blocks. With the archives skipped, the totals of the
  // days in them are taken on trust.
  protocol::Verdict verify(const std::filesystem::path& database, Archives archives) const;

 private:
  Store& store_;
  Catalog& catalog_;
  std::vector<Check> checks_;
};

}  // namespace daybook
