#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "engine/site/restore.h"

namespace daybook::ctl {
namespace {

std::filesystem::path backupFileOf(const Invocation& invocation) {
  return std::filesystem::absolute(invocation.arguments().text("FILE"));
}

Report runVerify(Invocation& invocation) {
  const auto [verdict, json] = invocation.ask(protocol::Verify{});
  if (verdict.ok) {
    return {json, fmt::format("The books balance: {} checked.\n",
                              counted(verdict.transactions, "transaction"))};
  }
  return {json, "", "the books failed their check:\n  " + joined(verdict.problems, "\n  ")};
}

Report runBackup(Invocation& invocation) {
  const std::filesystem::path file = backupFileOf(invocation);
  const auto [backup, json] = invocation.ask(protocol::MakeBackup{file});
  if (!backup.ok) {
    return {json, "",
            fmt::format("the copy failed its check, and is kept as {}:\n  {}", backup.file,
                        joined(backup.problems, "\n  "))};
  }
  // Under systemd the engine has a /tmp of its own, which goes when it stops.
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) {
    fail(ErrorCode::refused,
         "the engine wrote {} in a folder that only it can see; name a file in the site's folder",
         printable(file.string()));
  }
  return {json,
          fmt::format("Backed up to {}: {} verified, {}.\n", printable(backup.file),
                      counted(backup.transactions, "transaction"), counted(backup.bytes, "byte"))};
}

Report runRestore(Invocation& invocation) {
  const protocol::Restored restored = restoreSite(invocation.folder(), backupFileOf(invocation));
  std::string text = fmt::format("Restored {}.\n", counted(restored.transactions, "transaction"));
  if (restored.kept) {
    text += fmt::format("The database that was there is now {}.\n", printable(*restored.kept));
  }
  for (const std::string& note : restored.notes) {
    text += printable(note) + '\n';
  }
  return {protocol::toJson(restored), text,
          restored.ok
              ? ""
              : "the restored books failed their check:\n  " + joined(restored.problems, "\n  ")};
}

Report runArchive(Invocation& invocation) {
  const auto [done, json] = invocation.ask(protocol::ArchiveHistory{});
  std::string text =
      fmt::format("Archived {} in {}, and removed the output of {}.\n",
                  counted(done.transactions, "transaction"),
                  counted(std::ssize(done.files), "file"), counted(done.expired, "call"));
  for (const std::string& file : done.files) {
    text += fmt::format("  {}\n", printable(file));
  }
  return {json, text};
}

}  // namespace

Command verifyCommand() {
  return {
      "verify", "Check the database and archives, and recompute the control totals", {}, runVerify};
}

Command backupCommand() {
  return {
      "backup",
      "Copy the database to one file while work goes on, and verify it",
      {{"FILE", "The file to write; an earlier backup of this name is replaced", Occurs::required}},
      runBackup};
}

Command restoreCommand() {
  return {"restore",
          "Put a backup in place of the database, which is kept; stop the engine first",
          {{"FILE", "The backup", Occurs::required}},
          runRestore};
}

Command archiveCommand() {
  return {"archive", "Archive old days now, as [history] in site.toml says", {}, runArchive};
}

}  // namespace daybook::ctl
