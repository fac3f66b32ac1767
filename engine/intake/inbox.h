#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/values/descriptor.h"
#include "engine/values/time.h"

namespace daybook::intake {

// What tells one state of a file from the next.
struct FileStamp {
  std::uint64_t inode = 0;
  std::int64_t bytes = 0;
  std::chrono::nanoseconds modified{};

  static FileStamp of(const Descriptor& file);
  bool operator==(const FileStamp&) const = default;
};

struct InboxFile {
  std::string name;
  FileStamp stamp;
};

// An intake's folder. Where a file lies is all the state that it has, and each step is one rename,
// so a crash leaves it in exactly one place:
//
//   the folder → reading/ → done/
//                         → rejected/ → the folder again, or dismissed/
//
// A file that is found in reading/ is read again, and its keys make that harmless.
class Inbox {
 public:
  // Intakes may share a folder. A file then belongs to the first whose pattern it matches, and
  // `own` is this one's place among the patterns.
  Inbox(std::filesystem::path folder, std::vector<std::string> patterns, std::size_t own)
      : folder_(std::move(folder)), patterns_(std::move(patterns)), own_(own) {}

  // Without the mark that it got in order not to overwrite a namesake.
  static std::string originalName(std::string name);

  const std::filesystem::path& folder() const { return folder_; }
  // Refuses to be the site's own folder, by whatever path.
  void make(const std::filesystem::path& site) const;

  // Each is oldest first. Hidden files and those with a temporary name have not arrived yet.
  std::vector<InboxFile> arrived() const;
  std::vector<InboxFile> reading() const;
  std::vector<InboxFile> unread() const;
  std::vector<InboxFile> rejected() const;
  std::string reasons(const std::string& name) const;

  // Nothing if the system will not say, as for a file of another user.
  std::optional<bool> isOpenForWriting(const std::string& name) const;
  // Moves it to reading/, unless it has changed or a namesake is still there.
  bool claim(const InboxFile& file) const;
  Descriptor openClaimed(const std::string& name) const;
  void finish(const std::string& name) const;
  void reject(const std::string& name, std::string_view why) const;
  void retry(const std::string& name) const;
  void dismiss(const std::string& name) const;

 private:
  std::vector<InboxFile> ownFiles(const char* subfolder) const;
  std::filesystem::path rejectedPath(const std::string& name) const;
  std::filesystem::path freePath(const char* subfolder, const std::string& name) const;

  std::filesystem::path folder_;
  std::vector<std::string> patterns_;
  std::size_t own_;
};

}  // namespace daybook::intake
