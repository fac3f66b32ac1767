#include "engine/access/owner.h"

#include <sys/stat.h>
#include <unistd.h>

namespace daybook {
namespace {

void readConsole(const Section& root, Definitions& definitions) {
  const Section section = root.table("console");
  const ConsoleDefinition console{section.choice<Role>("role").value_or(Role::admin)};
  if (console.role == Role::sender) {
    section.problem("role", "must be viewer or above, since a sender can see nothing");
  }
  definitions.setPart(console);
}

// A sticky folder, such as /tmp, is everybody's on purpose.
void closeToOthers(const std::filesystem::path& folder) {
  struct stat status {};
  if (::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
      (status.st_mode & S_ISVTX) == 0) {
    ::chmod(folder.c_str(), S_IRWXU);
  }
}

}  // namespace

void defineOwner(const Store& store, Catalog& catalog) {
  catalog.addReader(readConsole);
  // Only once, so that the owner can open it again for a till that drops files there.
  catalog.onApply([&store](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    if (previous.version == 0) {
      commit.whenDurable([&store] { closeToOthers(store.folder); });
    }
  });
}

}  // namespace daybook
