#include "engine/site/restore.h"

#include "engine/site/open_site.h"
#include "engine/upkeep/replacement.h"
#include "engine/values/text.h"

namespace daybook {

protocol::Restored restoreSite(const std::filesystem::path& folder,
                               const std::filesystem::path& backup) {
  protocol::Restored restored =
      replaceDatabase(std::filesystem::absolute(folder), std::filesystem::absolute(backup));
  const OpenSite site = openSite({.folder = folder, .resident = false});
  static_cast<protocol::Verdict&>(restored) = site.client->call(protocol::Verify{});
  // Its first line names the backup, and the others tell what the engine did about the restore.
  const auto entries = site.client->call(protocol::ListJournal{.subject = "database", .limit = 1});
  if (!entries.empty()) {
    const std::vector<std::string_view> lines = split(entries.front().detail, '\n');
    restored.notes.insert(restored.notes.begin(), lines.begin() + 1, lines.end());
  }
  return restored;
}

}  // namespace daybook
