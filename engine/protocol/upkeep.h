#pragma once

#include "engine/protocol/site.h"

// Backups, and the history that leaves the database.
namespace daybook::protocol {

struct Backup : Verdict {
  // One that failed its check has ".unverified" after the name that was asked for.
  std::string file;
  std::int64_t bytes = 0;
};
BOOST_DESCRIBE_STRUCT(Backup, (Verdict), (file, bytes))

struct MakeBackup {
  static constexpr Route route{Method::post, "/v1/backups", Right::own_site,
                               "Copy the database to one file while work goes on, and verify it"};
  using Response = Backup;
  // From the site's folder, unless it is absolute.
  std::string file;
};
BOOST_DESCRIBE_STRUCT(MakeBackup, (), (file))

// A restore is no operation of the engine, which must be stopped for it.
struct Restored : Verdict {
  // Where the database that it replaced is, from the site's folder.
  std::optional<std::string> kept;
  // What a person should now see to, a sentence each.
  std::vector<std::string> notes;
};
BOOST_DESCRIBE_STRUCT(Restored, (Verdict), (kept, notes))

struct Archived {
  // New files, from the site's folder.
  std::vector<std::string> files;
  std::int64_t transactions = 0;
  // The calls whose output was removed.
  std::int64_t expired = 0;
};
BOOST_DESCRIBE_STRUCT(Archived, (), (files, transactions, expired))

struct ArchiveHistory {
  static constexpr Route route{Method::post, "/v1/history/archive", Right::administer,
                               "Expire and archive now what [history] does not keep"};
  using Response = Archived;
};
BOOST_DESCRIBE_STRUCT(ArchiveHistory, (), ())

}  // namespace daybook::protocol
