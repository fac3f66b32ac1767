#include "engine/site/open_site.h"

#include <thread>

namespace daybook {
namespace {

using namespace std::chrono_literals;

// An engine that holds the site and takes no commands is starting, or letting its work finish.
constexpr auto longest_silence = 15min;

}  // namespace

OpenSite openSite(const EngineOptions& options, bool run_monitors, const std::stop_token& stop) {
  auto deadline = std::chrono::steady_clock::now() + longest_silence;
  for (auto pause = 1ms; !stop.stop_requested(); pause = std::min(pause * 2, 50ms)) {
    OpenSite site{.engine = Engine::tryStart(options)};
    try {
      site.client = std::make_unique<Client>(options.folder);
      site.info = site.client->call(protocol::Attach{run_monitors && !options.resident});
      if (site.info.resident || !options.resident) {
        return site;
      }
      site.client.reset();
      deadline = std::chrono::steady_clock::now() + longest_silence;
    } catch (const Error& error) {
      const bool passing =
          error.code() == ErrorCode::unreachable || error.code() == ErrorCode::unavailable;
      if (site.engine || !passing || std::chrono::steady_clock::now() > deadline) {
        throw;
      }
    }
    std::this_thread::sleep_for(pause);
  }
  fail(ErrorCode::unreachable, "stopped while waiting for the site's engine");
}

}  // namespace daybook
