#include "models/site/site_opener.h"

#include "models/strings.h"

namespace daybook::console {
namespace {

// A site that has never been applied has only its files, so opening it applies them.
SiteDescription describeOrApply(Client& client) {
  try {
    return SiteDescription::read(client);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) {
      throw;
    }
  }
  client.call(protocol::Apply{});
  return SiteDescription::read(client);
}

ReachedSite readSite(const SitePlace& place, const std::stop_token& stop) {
  const Endpoint endpoint{.folder = place.folder, .is_console = true};
  Client client(endpoint);
  const std::stop_callback hang_up(stop, [&client] { client.hangUp(); });
  return {place, describeOrApply(client), client.call(protocol::GetStatus{}), endpoint};
}

}  // namespace

SiteOpener::~SiteOpener() {
  close();
}

void SiteOpener::open(const std::filesystem::path& folder) {
  reach([&host = host_, folder](const std::stop_token& stop) { return host.open(folder, stop); });
}

void SiteOpener::create(const std::string& template_name, const std::filesystem::path& folder) {
  reach([&host = host_, template_name, folder](const std::stop_token& stop) {
    host.create(template_name, folder);
    return host.open(folder, stop);
  });
}

void SiteOpener::create(const protocol::SiteDraft& draft, const std::filesystem::path& folder) {
  reach([&host = host_, draft, folder](const std::stop_token& stop) {
    host.create(draft, folder);
    return host.open(folder, stop);
  });
}

void SiteOpener::restore(const std::filesystem::path& folder, const std::filesystem::path& backup) {
  reach([&host = host_, self = QPointer(this), folder, backup](const std::stop_token& stop) {
    post(self.data(),
         [self, outcome = host.restore(folder, backup)] { Q_EMIT self->restored(outcome); });
    return host.open(folder, stop);
  });
}

void SiteOpener::openDemo() {
  reach([&host = host_](const std::stop_token& /*stop*/) { return host.openDemo(); });
}

void SiteOpener::close() {
  std::exchange(request_, {}).request_stop();
  in_turn_.run([&host = host_] { host.close(); });
}

void SiteOpener::reach(std::function<SitePlace(const std::stop_token&)> start) {
  close();
  const std::stop_token stop = request_.get_token();
  in_turn_.run(
      this, [start = std::move(start), stop] { return readSite(start(stop), stop); },
      [this, stop](const ReachedSite& site) {
        if (!stop.stop_requested()) {
          Q_EMIT opened(site);
        }
      },
      [this, stop](const Error& error) {
        if (!stop.stop_requested()) {
          close();
          Q_EMIT failed(messageOf(error));
        }
      });
}

}  // namespace daybook::console
