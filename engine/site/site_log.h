#pragma once

#include <filesystem>
#include <memory>

namespace spdlog::sinks {
class sink;
}

namespace daybook {

// While it lives, the process's log goes to logs/daybook.log in the site's folder. It never goes to
// the terminal, whose output belongs to the command.
class SiteLog {
 public:
  // With no folder, nothing is written.
  explicit SiteLog(const std::filesystem::path* folder);
  SiteLog(const SiteLog&) = delete;
  SiteLog& operator=(const SiteLog&) = delete;
  ~SiteLog();

 private:
  std::shared_ptr<spdlog::sinks::sink> file_;
};

}  // namespace daybook
