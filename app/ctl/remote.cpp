#include "app/ctl/remote.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/client/client.h"
#include "engine/tls/context.h"
#include "engine/values/descriptor.h"
#include "engine/values/utf8.h"

namespace daybook::ctl {
namespace {

namespace fs = std::filesystem;

// A file for each site, so that commands that run at once never lose each other's. Empty for an
// account without a home.
fs::path pinFile(const SiteUrl& url) {
  for (const auto& [variable, below] :
       {std::pair("XDG_CONFIG_HOME", ""), std::pair("HOME", ".config")}) {
    if (const char* folder = std::getenv(variable); folder != nullptr && *folder != '\0') {
      return fs::path(folder) / below / "daybook" / "pinned" / url.authority();
    }
  }
  return {};
}

std::string readWord(const fs::path& file, const std::string& name) {
  const Descriptor input(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input) {
    failWithErrno(ErrorCode::not_found, "cannot read " + name);
  }
  return std::string(trimmed(withoutByteOrderMark(input.read(1024, name))));
}

void pin(const fs::path& file, const std::string& fingerprint) {
  fs::create_directories(file.parent_path());
  const fs::path draft = fmt::format("{}.{}", file.string(), ::getpid());
  Descriptor::open(draft, O_WRONLY | O_CREAT | O_TRUNC).write(fingerprint + '\n', file.string());
  fs::rename(draft, file);
}

void settleTrust(Endpoint& endpoint, const std::optional<std::string>& confirmed) {
  const fs::path file = pinFile(*endpoint.url);
  const std::string pinned = fs::exists(file) ? readWord(file, file.string()) : "";
  endpoint.fingerprint = confirmed.value_or(pinned);
  if (const auto shown = untrustedFingerprint(endpoint)) {
    fail(ErrorCode::refused,
         "{} shows a certificate that {}. Its fingerprint is\n  {}\nIf `daybookctl address` at the "
         "site prints the same, give it once with --fingerprint",
         endpoint.url->authority(),
         endpoint.fingerprint.empty() ? "no known authority vouches for"
                                      : "is NOT the one that was confirmed",
         *shown);
  }
  if (endpoint.fingerprint != pinned && !file.empty()) {
    pin(file, endpoint.fingerprint);
  }
}

}  // namespace

Parameters remoteOptions() {
  return {{"--connect URL", "Reach the site over the network"},
          {"--token-file FILE", "With --connect: the file that holds the token"},
          {"--fingerprint HEX", "With --connect: confirm the site's certificate, and pin it"},
          {"--ca-file FILE", "With --connect: trust the authority in this file"}};
}

Endpoint remoteEndpoint(const Arguments& arguments) {
  arguments.allowOneOf({"--fingerprint", "--ca-file"});
  Endpoint endpoint{.url = arguments.parsed("--connect", SiteUrl::parse)};
  const auto confirmed = arguments.parsed("--fingerprint", tls::parseFingerprint);
  if (!arguments.has("--token-file")) {
    fail(ErrorCode::usage, "--connect needs --token-file, a file that holds a token");
  }
  // Its name is not cited, because a hasty user gives the token itself.
  endpoint.token = readWord(arguments.path("--token-file"), "the file that --token-file names");
  if (arguments.has("--ca-file")) {
    endpoint.ca_file = arguments.path("--ca-file");
  } else if (endpoint.url->secure) {
    settleTrust(endpoint, confirmed);
  }
  if (!endpoint.url->secure && (confirmed || arguments.has("--ca-file"))) {
    fail(ErrorCode::usage, "only an https address has a certificate to check");
  }
  return endpoint;
}

}  // namespace daybook::ctl
