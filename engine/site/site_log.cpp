#include "engine/site/site_log.h"

#include <fcntl.h>
#include <spdlog/sinks/dist_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include "engine/values/limits.h"

namespace daybook {
namespace {

spdlog::sinks::dist_sink_mt& logFiles() {
  static const auto files = [] {
    auto sinks = std::make_shared<spdlog::sinks::dist_sink_mt>();
    const auto logger = std::make_shared<spdlog::logger>("daybook", sinks);
    logger->flush_on(spdlog::level::info);
    spdlog::set_default_logger(logger);
    // A full disk is reported where it matters, and must not also fill the terminal.
    logger->set_error_handler([](const std::string& /*message*/) {});
    return sinks;
  }();
  return *files;
}

}  // namespace

SiteLog::SiteLog(const std::filesystem::path* folder) {
  spdlog::sinks::dist_sink_mt& files = logFiles();
  if (folder == nullptr) {
    return;
  }
  spdlog::file_event_handlers handlers;
  handlers.after_open = [](const spdlog::filename_t& /*name*/, std::FILE* file) {
    ::fcntl(::fileno(file), F_SETFD, FD_CLOEXEC);
    ::fchmod(::fileno(file), S_IRUSR | S_IWUSR);
  };
  file_ = std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
      *folder / "logs" / "daybook.log", 10 * limits::mebibyte, 5, false, handlers);
  file_->set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l %v");
  files.add_sink(file_);
}

SiteLog::~SiteLog() {
  logFiles().remove_sink(file_);
}

}  // namespace daybook
