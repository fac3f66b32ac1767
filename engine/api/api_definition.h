#pragma once

#include "engine/api/roster.h"
#include "engine/definitions/definitions.h"

namespace daybook {

struct TlsDefinition {
  // On loopback too.
  bool always = false;
  // Both or neither. Without them the certificate is the site's own.
  std::optional<std::string> cert_file;
  std::optional<std::string> key_file;
  // What clients call the machine, beyond the names and addresses that it knows itself.
  std::vector<std::string> names;

  bool operator==(const TlsDefinition&) const = default;
};

struct ApiDefinition {
  std::optional<std::string> listen;
  TlsDefinition tls;
  Patience patience;
  std::string place;
};

// A SectionReader, for [api].
void readApi(const Section& root, Definitions& definitions);

bool needsTls(const std::string& address, const TlsDefinition& tls);

}  // namespace daybook
