#include "engine/api/certificate.h"

#include <spdlog/spdlog.h>

#include "engine/api/listen_address.h"
#include "engine/tls/site_certificate.h"

namespace daybook {

Certificate::Certificate(const std::filesystem::path& folder, const std::string& address,
                         const TlsDefinition& definition) {
  if (definition.cert_file && definition.key_file) {
    cert_file_ = folder / *definition.cert_file;
    key_file_ = folder / *definition.key_file;
    read_at_ = stamps();
    context_ = tls::Context::forServer(cert_file_, key_file_);
    return;
  }
  std::vector<std::string> hosts = hostsOf(address);
  hosts.insert(hosts.begin(), definition.names.begin(), definition.names.end());
  context_ = tls::siteContext(folder, hosts);
}

Certificate::Stamps Certificate::stamps() const {
  std::error_code missing;
  return {last_write_time(cert_file_, missing), last_write_time(key_file_, missing)};
}

tls::Context Certificate::context() {
  const std::lock_guard lock(mutex_);
  if (const Stamps now = isSitesOwn() ? read_at_ : stamps(); now != read_at_) {
    read_at_ = now;
    try {
      context_ = tls::Context::forServer(cert_file_, key_file_);
    } catch (const std::exception& error) {
      spdlog::warn("the old certificate stays in use: {}", error.what());
    }
  }
  return context_;
}

}  // namespace daybook
