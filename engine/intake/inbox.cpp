#include "engine/intake/inbox.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <numeric>

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view reasons_suffix = ".reasons.txt";
constexpr std::string_view copy_mark = " [copy ";
// Whoever may drop files must not lead the engine to another by a link, nor stall it with a pipe.
constexpr int plain_reading = O_RDONLY | O_NOFOLLOW | O_NONBLOCK;

FileStamp stampOf(const struct stat& status) {
  return {status.st_ino, status.st_size,
          std::chrono::seconds(status.st_mtim.tv_sec) +
              std::chrono::nanoseconds(status.st_mtim.tv_nsec)};
}

bool isTemporary(const std::string& name) {
  constexpr std::array<std::string_view, 6> endings{".tmp",     ".part",       ".filepart",
                                                    ".partial", ".crdownload", "~"};
  const std::string lower = lowerCase(name);
  return name.starts_with('.') || name.starts_with("~$") || lower == "thumbs.db" ||
         lower == "desktop.ini" ||
         std::ranges::any_of(endings, [&](auto ending) { return lower.ends_with(ending); });
}

std::vector<InboxFile> filesIn(const fs::path& folder) {
  std::vector<InboxFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    struct stat status {};
    std::string name = entry->path().filename();
    if (!isTemporary(name) && ::lstat(entry->path().c_str(), &status) == 0 &&
        !S_ISDIR(status.st_mode)) {
      files.push_back({std::move(name), stampOf(status)});
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    fail(ErrorCode::unavailable, "cannot list {}: {}", folder.string(), error.message());
  }
  std::ranges::sort(files, {},
                    [](const InboxFile& file) { return std::tie(file.stamp.modified, file.name); });
  return files;
}

void makeFolder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) {
    fail(ErrorCode::unavailable, "cannot make {}: {}", folder.string(), error.message());
  }
}

bool isTaken(const fs::path& path) {
  std::error_code unreadable;
  return exists(fs::symlink_status(path, unreadable));
}

void moveFile(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) != 0) {
    failWithErrno(ErrorCode::unavailable,
                  fmt::format("cannot move {} to {}", from.string(), to.string()));
  }
}

// A name may be as long as the file system allows, and leave no room for an ending.
std::string shortened(const std::string& name) {
  return name.substr(0, 230);
}

fs::path reasonsPath(const fs::path& file) {
  return file.parent_path() / shortened(file.filename()).append(reasons_suffix);
}

}  // namespace

FileStamp FileStamp::of(const Descriptor& file) {
  struct stat status {};
  if (::fstat(file.get(), &status) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot examine the file");
  }
  return stampOf(status);
}

std::string Inbox::originalName(std::string name) {
  const std::size_t start = name.rfind(copy_mark);
  if (start != std::string::npos) {
    const std::size_t end = name.find_first_not_of("0123456789", start + copy_mark.size());
    if (end != std::string::npos && name[end] == ']') {
      name.erase(start, end + 1 - start);
    }
  }
  return name;
}

void Inbox::make(const fs::path& site) const {
  makeFolder(folder_);
  if (std::error_code unknown; equivalent(folder_, site, unknown)) {
    fail(ErrorCode::invalid, "{} is the site's own folder", folder_.string());
  }
}

// A file that was taken under a pattern which has since gone falls to the first intake.
std::vector<InboxFile> Inbox::ownFiles(const char* subfolder) const {
  std::vector<InboxFile> files = filesIn(folder_ / subfolder);
  std::erase_if(files, [&](const InboxFile& file) {
    const std::string name = originalName(file.name);
    const auto match = std::ranges::find_if(patterns_, [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
    });
    const bool own =
        match == patterns_.end() ? *subfolder != '\0' && own_ == 0 : &*match == &patterns_[own_];
    return !own || name.ends_with(reasons_suffix);
  });
  return files;
}

std::vector<InboxFile> Inbox::arrived() const {
  return ownFiles("");
}

std::vector<InboxFile> Inbox::reading() const {
  return ownFiles("reading");
}

// In the order in which a file moves, so that one which moves meanwhile is not missed.
std::vector<InboxFile> Inbox::unread() const {
  std::vector<InboxFile> files = arrived();
  std::ranges::move(reading(), std::back_inserter(files));
  return files;
}

std::vector<InboxFile> Inbox::rejected() const {
  return ownFiles("rejected");
}

std::string Inbox::reasons(const std::string& name) const {
  try {
    const std::string text =
        Descriptor::open(reasonsPath(folder_ / "rejected" / name), plain_reading)
            .read(64 * limits::kibibyte, name);
    return isUtf8(text) ? std::string(trimmed(text)) : printable(text);
  } catch (const Error& error) {
    return error.what();
  }
}

// The kernel grants a read lease only on a file that nobody has open for writing.
std::optional<bool> Inbox::isOpenForWriting(const std::string& name) const {
  const Descriptor file(::open((folder_ / name).c_str(), plain_reading | O_CLOEXEC));
  // A writer that comes during the lease raises a signal, and the default one would be fatal.
  if (!file || ::fcntl(file.get(), F_SETSIG, SIGURG) != 0) {
    return std::nullopt;
  }
  if (::fcntl(file.get(), F_SETLEASE, F_RDLCK) == 0) {
    return false;
  }
  return errno == EAGAIN ? std::optional(true) : std::nullopt;
}

bool Inbox::claim(const InboxFile& file) const {
  makeFolder(folder_ / "reading");
  struct stat status {};
  if (isTaken(folder_ / "reading" / file.name) ||
      ::lstat((folder_ / file.name).c_str(), &status) != 0 || stampOf(status) != file.stamp) {
    return false;
  }
  moveFile(folder_ / file.name, folder_ / "reading" / file.name);
  return true;
}

Descriptor Inbox::openClaimed(const std::string& name) const {
  const fs::path path = folder_ / "reading" / name;
  std::error_code unreadable;
  if (!is_regular_file(fs::symlink_status(path, unreadable))) {
    fail(ErrorCode::invalid, "this is a link or a device; drop the file itself");
  }
  return Descriptor::open(path, plain_reading);
}

void Inbox::finish(const std::string& name) const {
  moveFile(folder_ / "reading" / name, freePath("done", name));
}

// The reasons go first, so that a rejected file is never without them.
void Inbox::reject(const std::string& name, std::string_view why) const {
  const fs::path target = freePath("rejected", name);
  const fs::path note = reasonsPath(target);
  std::error_code absent;
  fs::remove(note, absent);
  // Whoever may read the file may read why it was rejected.
  const Descriptor file(::open(note.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!file) {
    failWithErrno(ErrorCode::unavailable, "cannot write " + note.string());
  }
  const fs::path source = folder_ / "reading" / name;
  ::fchmod(file.get(),
           (static_cast<mode_t>(fs::symlink_status(source, absent).permissions()) & 0644) | 0600);
  file.write(fmt::format("{}\n", why), note.string());
  ::fsync(file.get());
  moveFile(source, target);
}

void Inbox::retry(const std::string& name) const {
  const fs::path file = rejectedPath(name);
  if (isTaken(folder_ / name)) {
    fail(ErrorCode::refused, "a newer {} is waiting to be read", cited(name));
  }
  moveFile(file, folder_ / name);
  std::error_code absent;
  fs::remove(reasonsPath(file), absent);
}

void Inbox::dismiss(const std::string& name) const {
  const fs::path file = rejectedPath(name);
  const fs::path target = freePath("dismissed", name);
  moveFile(file, target);
  std::error_code absent;
  fs::rename(reasonsPath(file), reasonsPath(target), absent);
}

fs::path Inbox::rejectedPath(const std::string& name) const {
  for (const InboxFile& file : rejected()) {
    // Callers know a name only as it can be shown.
    if (printable(file.name) == name) {
      return folder_ / "rejected" / file.name;
    }
  }
  fail(ErrorCode::not_found, "there is no rejected file {}", cited(name));
}

// Tills use the same name minute after minute, and no file is ever overwritten. The number is found
// by halving, since there may be a year's copies.
fs::path Inbox::freePath(const char* subfolder, const std::string& name) const {
  makeFolder(folder_ / subfolder);
  const fs::path given = shortened(originalName(name));
  const auto path_of = [&](std::uint32_t copy) {
    return folder_ / subfolder /
           (copy == 1 ? name
                      : fmt::format("{}{}{}]{}", given.stem().string(), copy_mark, copy,
                                    given.extension().string()));
  };
  std::uint32_t taken = 0;
  std::uint32_t free = 1;
  while (isTaken(path_of(free))) {
    // The step is capped, so that no choice of names can make it overflow.
    taken = std::exchange(free, free + std::min(free, 1U << 16U));
  }
  while (free - taken > 1) {
    const std::uint32_t middle = std::midpoint(taken, free);
    (isTaken(path_of(middle)) ? taken : free) = middle;
  }
  return path_of(free);
}

}  // namespace daybook::intake
