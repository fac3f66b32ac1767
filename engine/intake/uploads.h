#pragma once

#include <map>

#include "engine/intake/file_job.h"

namespace daybook::intake {

// Serves the operations by which a caller sends a file.
class Uploads {
 public:
  Uploads(const Services& services, Operations& operations);

  // Ends the work on all files. The writer must still be running.
  void stop();

 private:
  class Upload;

  std::string begin(const std::string& name, const protocol::Caller& caller);
  std::shared_ptr<Upload> find(const std::string& id, const protocol::Caller& caller);
  void forget(const std::string& id);
  void start(const std::shared_ptr<Upload>& upload, protocol::FileOptions options);

  Services services_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Upload>> uploads_;
  bool stopped_ = false;
  // Files take long, so they have threads of their own, from the first file on.
  std::optional<EventLoop> workers_;
};

}  // namespace daybook::intake
