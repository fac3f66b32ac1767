#include "engine/api/api_definition.h"

#include "engine/api/listen_address.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

TlsDefinition readTls(const Section& section) {
  TlsDefinition tls{section.flag("tls").value_or(false), section.text("cert_file"),
                    section.text("key_file"), section.texts("names")};
  if (tls.cert_file.has_value() != tls.key_file.has_value()) {
    section.problem(tls.cert_file ? "cert_file" : "key_file", "cert_file and key_file go together");
  }
  if (tls.cert_file && !tls.names.empty()) {
    section.problem("names", "is for the site's own certificate; cert_file has its own names");
  }
  for (const std::string& name : tls.names) {
    if (!isHostName(name)) {
      section.problem("names", cited(name) + " is not a host's name or address");
    }
  }
  return tls;
}

}  // namespace

void readApi(const Section& root, Definitions& definitions) {
  const Section section = root.table("api");
  const Patience usual;
  const ApiDefinition api{section.text("listen"),
                          readTls(section),
                          {section.duration("request_timeout").value_or(usual.request),
                           section.duration("idle_timeout").value_or(usual.idle)},
                          section.place()};
  for (const auto& [key, time] : {std::pair("request_timeout", api.patience.request),
                                  std::pair("idle_timeout", api.patience.idle)}) {
    if (time < std::chrono::milliseconds(100) || time > std::chrono::hours(24)) {
      section.problem(key, "must be from 100ms to 24h");
    }
  }
  try {
    if (api.listen && needsTls(*api.listen, api.tls) && section.flag("tls") == false) {
      section.problem("tls", "can be false only on loopback, and without cert_file");
    }
  } catch (const Error& error) {
    section.problem("listen", error.what());
  }
  definitions.setPart(api);
}

bool needsTls(const std::string& address, const TlsDefinition& tls) {
  return !isLoopbackAddress(address) || tls.always || tls.cert_file;
}

}  // namespace daybook
