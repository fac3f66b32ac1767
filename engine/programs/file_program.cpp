#include "engine/programs/file_program.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "engine/programs/call_results.h"
#include "engine/values/descriptor.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

// In JSON a line break can only be white space. In XML it may be text, and has a spelling as such.
void appendLine(std::string& lines, const Call& call) {
  const bool xml = call.content_type.find("xml") != std::string::npos;
  std::string_view rest = trimmed(call.input);
  // Two searches for one character are far quicker than one for either, and mostly find nothing.
  if (rest.find('\n') != std::string_view::npos || rest.find('\r') != std::string_view::npos) {
    for (std::size_t at = 0; (at = rest.find_first_of("\r\n")) != std::string_view::npos;) {
      lines.append(rest.substr(0, at)).append(xml ? fmt::format("&#{:d};", rest[at]) : " ");
      rest.remove_prefix(at + 1);
    }
  }
  lines.append(rest).append(1, '\n');
}

void sync(const Descriptor& file, const std::filesystem::path& path) {
  if (fsync(file.get()) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot sync " + path.string());
  }
}

// Throws `unavailable` for a fault that may pass, such as a full disk.
void appendAndSync(const std::filesystem::path& path, const std::vector<Call>& calls) {
  // It is opened for every run, so that a reader may move it away at any time.
  const Descriptor file = Descriptor::open(path, O_RDWR | O_APPEND | O_CREAT | O_NONBLOCK);
  struct stat status {};
  if (fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
    fail(ErrorCode::invalid, "{} is not an ordinary file", path.string());
  }

  std::string lines;
  char last = '\n';
  // A torn line is closed and not removed: it may be somebody else's, and whole but for its end.
  if (status.st_size > 0 &&
      (pread(file.get(), &last, 1, status.st_size - 1) != 1 || last != '\n')) {
    lines = "\n";
  }
  for (const Call& call : calls) {
    appendLine(lines, call);
  }
  if (status.st_size == 0) {
    sync(Descriptor::open(path.parent_path(), O_RDONLY | O_DIRECTORY), path.parent_path());
  }
  file.write(lines, path.string());
  sync(file, path);
}

std::vector<CallResult> appendRun(const std::filesystem::path& path,
                                  const std::vector<Call>& calls) {
  const auto start = std::chrono::steady_clock::now();
  try {
    appendAndSync(path, calls);
  } catch (const std::exception&) {
    // Some lines may be there, but a file promises only "at least once", so a retry is always
    // right.
    const Error error = currentError();
    const bool passing = error.code() == ErrorCode::unavailable;
    return {storable(
        {.ending = passing ? Ending::passing : Ending::cannot_start, .message = error.what()})};
  }
  const auto each = (std::chrono::steady_clock::now() - start) / std::ssize(calls);
  return std::vector(calls.size(),
                     CallResult{.ending = Ending::succeeded,
                                .took = std::chrono::ceil<std::chrono::microseconds>(each)});
}

}  // namespace

OutsideProgram::Stop FileAppender::run(std::filesystem::path file, std::vector<Call> calls,
                                       OutsideProgram::OnResults done) {
  std::call_once(started_, [this] { thread_.emplace(1); });
  const auto stopped = std::make_shared<std::atomic<bool>>(false);
  thread_->post([this, stopped, path = std::move(file), all = std::move(calls),
                 tell = std::move(done)]() mutable {
    deliver(loop_, std::move(tell),
            *stopped || all.empty() ? std::vector<CallResult>() : appendRun(path, all));
  });
  return [stopped] { *stopped = true; };
}

}  // namespace daybook
