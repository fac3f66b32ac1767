#include "app/ctl/invocation.h"

#include <cstdlib>

#include "app/ctl/remote.h"

namespace daybook::ctl {

std::filesystem::path Invocation::folder() const {
  if (arguments_.has("--connect")) {
    fail(ErrorCode::usage, "this command works on a site's folder, so not with --connect");
  }
  if (!arguments_.has("--site")) {
    const char* named = std::getenv("DAYBOOK_SITE");
    return named != nullptr && *named != '\0' ? named : ".";
  }
  // An unset variable in a script must not turn a command on whatever folder it runs in.
  if (arguments_.path("--site").empty()) {
    fail(ErrorCode::usage, "--site is empty");
  }
  return arguments_.path("--site");
}

OpenSite Invocation::open(EngineOptions options, bool monitors, const std::stop_token& stop) const {
  options.folder = folder();
  try {
    return openSite(options, monitors, stop);
  } catch (const Error& error) {
    // Most likely the user forgot to name the site, and does not want another.
    if (error.code() == ErrorCode::not_found && options.folder == "." &&
        !std::filesystem::exists("site.toml")) {
      fail(ErrorCode::not_found,
           "the current folder is not a site; name one with -s SITE or $DAYBOOK_SITE, or make one "
           "with `daybookctl -s FOLDER init`");
    }
    throw;
  }
}

Client& Invocation::client(Needs needs) {
  if (!site_.client && arguments_.has("--connect")) {
    site_.client = std::make_unique<Client>(remoteEndpoint(arguments_));
    site_.info.resident = true;
  } else if (!site_.client) {
    site_ = open({.resident = false, .may_create = needs.may_create}, needs.monitors);
  }
  return *site_.client;
}

bool Invocation::engineStays() {
  client();
  return site_.info.resident;
}

std::string Invocation::localTime(Instant instant) {
  if (!zone_) {
    try {
      zone_.emplace(client().call(protocol::GetSite{}).time_zone);
    } catch (const Error& error) {
      // A sender may see its own results, but not the site.
      if (error.code() == ErrorCode::forbidden) {
        return formatInstant(instant);
      }
      throw;
    }
  }
  return zone_->localTime(std::chrono::floor<std::chrono::seconds>(instant)).text();
}

}  // namespace daybook::ctl
