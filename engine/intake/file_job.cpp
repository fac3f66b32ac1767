#include "engine/intake/file_job.h"

#include <spdlog/spdlog.h>

#include <future>

#include "engine/books/journal.h"
#include "engine/intake/inbox.h"
#include "engine/store/awaiting.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

using protocol::FileStage;
using Steady = std::chrono::steady_clock;

// A sale that comes meanwhile waits for one slice. Shorter ones spend more of their time on syncs.
constexpr std::chrono::milliseconds slice_time{20};
constexpr std::size_t first_slice_lines = 2000;
constexpr std::size_t least_slice_lines = 200;

}  // namespace

struct FileJob::Slice {
  Batch batch;
  Acceptance acceptance;
  Steady::time_point begun;
  Steady::duration took{};
  std::promise<void> committed;
};

void FileJob::run(const Descriptor& file, const protocol::FileOptions& options) {
  const FileStamp stamp = FileStamp::of(file);
  if (std::cmp_greater(stamp.bytes, limits::file_bytes)) {
    fail(ErrorCode::too_large, "the file is larger than 1 GiB; split it");
  }
  {
    const std::lock_guard lock(mutex_);
    progress_.total = stamp.bytes;
  }
  try {
    if (options.dry_run) {
      preview(file, options);
      return;
    }
    const auto definitions = services_.catalog.published();
    CheckedFile checked(services_.store, definitions, file, options);
    check(checked, *definitions);
    if (FileStamp::of(file) != stamp) {
      fail(ErrorCode::unavailable, "{} changed while it was being read", name_);
    }
    accept(checked);
  } catch (const Cancelled&) {
    return;
  }
}

void FileJob::check(CheckedFile& checked, const Definitions& definitions) {
  checked.check([this](std::int64_t bytes_read) {
    if (cancelled_) {
      throw Cancelled();
    }
    const std::lock_guard lock(mutex_);
    progress_.done = bytes_read;
  });
  const std::lock_guard lock(mutex_);
  progress_.stage = FileStage::accepting;
  progress_.done = 0;
  progress_.total = checked.summary().transactions;
  progress_.lines = checked.summary().lines;
  progress_.amount = amountOf(checked.summary().amount, definitions);
  progress_.ignored_columns = checked.ignoredColumns();
}

// What is wrong with the file is part of the answer, beside what could be read of it.
void FileJob::preview(const Descriptor& file, const protocol::FileOptions& options) {
  const auto definitions = services_.catalog.published();
  CheckedFile checked(services_.store, definitions, file, options);
  std::vector<std::string> problems;
  try {
    check(checked, *definitions);
  } catch (const Error& error) {
    const std::vector<std::string_view> lines = split(error.what(), '\n');
    problems.assign(lines.begin(), lines.end());
  }
  protocol::FilePreview found = checked.preview();
  found.problems = std::move(problems);
  const std::lock_guard lock(mutex_);
  if (found.problems.empty()) {
    found.fresh = checked.summary().transactions - checked.summary().duplicates;
    progress_.duplicates = checked.summary().duplicates;
  }
  progress_.preview = std::move(found);
}

// Each slice is built while the writer commits the one before, and is sent only once that is
// safe, so that a failure leaves no gap in the file's order.
void FileJob::accept(CheckedFile& checked) {
  std::size_t lines = first_slice_lines;
  try {
    std::shared_ptr<Slice> sent = send(checked.nextSlice(lines));
    while (sent) {
      Batch next = checked.nextSlice(lines);
      sent->committed.get_future().get();
      const std::shared_ptr<Slice> done = std::exchange(sent, send(std::move(next)));
      count(*done);
      std::size_t had = 0;
      for (const Transaction& transaction : done->batch.transactions) {
        had += transaction.lines;
      }
      const double scale = std::min(2.0, slice_time / std::chrono::duration<double>(done->took));
      lines =
          std::max(least_slice_lines, static_cast<std::size_t>(static_cast<double>(had) * scale));
    }
  } catch (const Error& error) {
    const std::int64_t accepted = progress().accepted;
    if (accepted == 0) {
      throw;
    }
    fail(error.code(), "{}\n{} had been accepted; submitting the file again completes it",
         error.what(), counted(accepted, "transaction"));
  }
  const protocol::FileProgress result = progress();
  if (result.accepted > 0) {
    record(result.done < result.total ? "submitted part of" : "submitted");
  }
}

std::shared_ptr<FileJob::Slice> FileJob::send(Batch batch) {
  if (batch.transactions.empty() || cancelled_) {
    return nullptr;
  }
  auto slice = std::make_shared<Slice>(std::move(batch));
  services_.store.writer.submit({.run =
                                     [slice, &posting = services_.posting](Commit& commit) {
                                       slice->begun = Steady::now();
                                       slice->acceptance = posting.accept(commit, slice->batch);
                                     },
                                 .done =
                                     [slice](const std::optional<Error>& error) {
                                       slice->took = Steady::now() - slice->begun;
                                       if (error) {
                                         slice->committed.set_exception(
                                             std::make_exception_ptr(*error));
                                       } else {
                                         slice->committed.set_value();
                                       }
                                     },
                                 .actor = actor_,
                                 .mode = Command::Mode::alone});
  return slice;
}

void FileJob::count(Slice& slice) {
  const protocol::Receipt& receipt = slice.acceptance.receipt;
  pending_.add(slice.acceptance.pending);
  const std::lock_guard lock(mutex_);
  progress_.done += std::ssize(slice.batch.transactions);
  progress_.accepted += receipt.accepted;
  progress_.duplicates += receipt.duplicates;
  progress_.posted += receipt.posted;
  progress_.stuck += receipt.stuck;
  progress_.waiting += receipt.waiting;
}

void FileJob::record(std::string_view how) {
  const protocol::FileProgress result = progress();
  const std::string detail = fmt::format("{} accepted, {}", counted(result.accepted, "transaction"),
                                         counted(result.duplicates, "duplicate"));
  try {
    awaitAlone(
        services_.store.writer,
        [&](Commit& commit) { journal(commit, how, "file " + name_, detail); }, actor_);
  } catch (const Error& error) {
    // The transactions are safe, so this must not be taken for a failure of the file.
    spdlog::warn("the journal lacks the file {}: {}", name_, error.what());
  }
}

void FileJob::awaitPosting(Task done) {
  if (pending_.empty() || cancelled_) {
    done();
    return;
  }
  const auto settled = [this, finished = std::move(done)](const Outcome& outcome) {
    {
      const std::lock_guard lock(mutex_);
      protocol::Receipt& receipt = progress_;
      receipt = afterWaiting(receipt, outcome);
    }
    finished();
  };
  services_.store.writer.persist({.run = [this, settled](Commit& commit) {
    const auto watch =
        services_.watches.watch(commit, pending_, Watch::Until::idle, std::nullopt, settled);
    const std::lock_guard lock(mutex_);
    progress_.stage = FileStage::posting;
    watch_ = watch;
    if (cancelled_) {
      services_.watches.giveUp(watch_);
    }
  }});
}

void FileJob::cancel() {
  const std::lock_guard lock(mutex_);
  cancelled_ = true;
  if (!watch_.expired()) {
    services_.watches.giveUp(watch_);
  }
}

protocol::FileProgress FileJob::progress() const {
  const std::lock_guard lock(mutex_);
  protocol::FileProgress now = progress_;
  if (const auto watch = watch_.lock()) {
    now.done = watch->passed();
    now.total = watch->total();
  }
  return now;
}

}  // namespace daybook::intake
