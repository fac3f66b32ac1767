#pragma once

#include <thread>

#include "engine/intake/file_job.h"
#include "engine/intake/intake_section.h"
#include "engine/loop/folder_watch.h"

namespace daybook::intake {

// Reads the files that are dropped into the intakes' folders, one at a time, on a thread of its
// own. Any thread may call it.
class FolderReader {
 public:
  explicit FolderReader(const Services& services) : services_(services) {}
  ~FolderReader() { stop(); }

  // From now on, files are read as they come.
  void keepReading();
  // Reads what is there now, waiting for it to settle, and then calls `done` from its thread.
  void readOnce(Task done);
  // For when the definitions have changed.
  void lookAgain();
  // The writer must still be running. A file that is under way is completed at the next start.
  void stop();

  // Why an intake's files cannot be read at present.
  std::optional<std::string> fault(const std::string& intake) const;

 private:
  using Steady = std::chrono::steady_clock;
  struct Sighting {
    FileStamp stamp;
    Steady::time_point since;
  };
  struct Request {
    Task done;
    // A file that keeps changing does not hold it up beyond this.
    Steady::time_point deadline;
  };
  using Sightings = std::map<std::filesystem::path, Sighting>;

  void rouse();
  void run();
  // Each gives the time at which the next file will have settled.
  std::optional<Steady::time_point> sweep();
  std::optional<Steady::time_point> sweep(const IntakeDefinition& intake, const Inbox& inbox,
                                          const Sightings& earlier);
  void readFile(const IntakeDefinition& intake, const Inbox& inbox, const std::string& name);

  Services services_;
  FolderWatch watch_;
  Sightings sightings_;
  std::atomic<bool> stopped_ = false;

  mutable std::mutex mutex_;
  bool continuous_ = false;
  std::vector<Request> requests_;
  std::shared_ptr<FileJob> job_;
  std::map<std::string, std::string> faults_;
  std::jthread thread_;
};

}  // namespace daybook::intake
