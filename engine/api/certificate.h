#pragma once

#include "engine/api/api_definition.h"
#include "engine/tls/context.h"

namespace daybook {

// What the server shows: the user's certificate or the site's own. Any thread may use it.
class Certificate {
 public:
  Certificate(const std::filesystem::path& folder, const std::string& address,
              const TlsDefinition& definition);

  bool isSitesOwn() const { return cert_file_.empty(); }
  // The user's files are read again when they change, since renewals come unattended.
  tls::Context context();

 private:
  using Stamps = std::pair<std::filesystem::file_time_type, std::filesystem::file_time_type>;
  Stamps stamps() const;

  std::filesystem::path cert_file_;
  std::filesystem::path key_file_;
  std::mutex mutex_;
  Stamps read_at_;
  tls::Context context_;
};

}  // namespace daybook
