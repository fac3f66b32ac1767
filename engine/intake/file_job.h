#pragma once

#include "engine/intake/checked_file.h"
#include "engine/posting/posting.h"

namespace daybook::intake {

// The parts of the engine that files go through.
struct Services {
  Store& store;
  Catalog& catalog;
  Posting& posting;
  Watches& watches;
};

// The work on one file. Any thread may follow or cancel it.
class FileJob {
 public:
  FileJob(const Services& services, std::string name, std::string actor)
      : services_(services), name_(std::move(name)), actor_(std::move(actor)) {}

  // Checks the file, and then accepts it in slices. It blocks, so not on the engine's loop. If it
  // throws after the check, what was accepted stays so.
  void run(const Descriptor& file, const protocol::FileOptions& options);
  // After `run`: calls `done` once nothing more of the file can post. The job must live till then.
  void awaitPosting(Task done);

  // Makes either of those end early.
  void cancel();
  bool cancelled() const { return cancelled_; }
  protocol::FileProgress progress() const;

 private:
  struct Slice;
  struct Cancelled {};

  void check(CheckedFile& checked, const Definitions& definitions);
  void preview(const Descriptor& file, const protocol::FileOptions& options);
  void accept(CheckedFile& checked);
  std::shared_ptr<Slice> send(Batch batch);
  void count(Slice& slice);
  void record(std::string_view how);

  Services services_;
  std::string name_;
  std::string actor_;
  std::atomic<bool> cancelled_ = false;
  Pending pending_;

  mutable std::mutex mutex_;
  protocol::FileProgress progress_{.stage = protocol::FileStage::checking};
  std::weak_ptr<Watch> watch_;
};

}  // namespace daybook::intake
