#include "app/ctl/invocation.h"

#include <algorithm>
#include <cstdio>

#include "app/ctl/command_line.h"
#include "app/ctl/remote.h"

namespace daybook::ctl {
namespace {

void printTrouble(std::string_view trouble) {
  std::string text = "daybookctl: ";
  for (const std::string_view line : split(trimmed(trouble), '\n')) {
    text += printable(line) + '\n';
  }
  std::fputs(text.c_str(), stderr);
}

int deliver(const Report& report, bool json) {
  if (!json) {
    print(report.text);
  } else if (!report.json.empty()) {
    print(fmt::format("{}\n", trimmed(report.json)));
  }
  if (report.trouble.empty()) {
    return 0;
  }
  printTrouble(report.trouble);
  return 1;
}

}  // namespace

std::filesystem::path Invocation::folder() const {
  if (arguments_.has("--connect")) {
    fail(ErrorCode::usage, "this command works on a site's folder, so not with --connect");
  }
  if (!arguments_.has("--site")) {
    return ".";
  }
  // An unset variable in a script must not turn a command on whatever folder it runs in.
  if (arguments_.path("--site").empty()) {
    fail(ErrorCode::usage, "--site is empty");
  }
  return arguments_.path("--site");
}

Client& Invocation::client(Needs needs) {
  if (!site_.client && arguments_.has("--connect")) {
    site_.client = std::make_unique<Client>(remoteEndpoint(arguments_));
    site_.info.resident = true;
  } else if (!site_.client) {
    site_ = openSite({.folder = folder(), .resident = false, .may_create = needs.may_create},
                     needs.monitors);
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

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    // A reader such as `head` may leave once it has seen enough.
    if (errno != EPIPE) {
      failWithErrno(ErrorCode::unavailable, "cannot write the output");
    }
  }
}

int runCommandLine(const std::vector<std::string>& words) {
  // Found without the parser, since a line that it refuses is still answered in JSON.
  const bool json = std::ranges::find(words, "--json") < std::ranges::find(words, "--");
  // Outlives the printing: an engine of this command's may have others to wait for.
  std::optional<Invocation> invocation;
  try {
    CommandLine line = parseCommandLine(words);
    invocation.emplace(std::move(line.arguments), json);
    return deliver(line.run != nullptr ? line.run(*invocation) : line.report, json);
  } catch (const std::exception&) {
    const Error error = currentError();
    if (json) {
      std::puts(protocol::errorJson(error).c_str());
      std::fflush(stdout);
    }
    printTrouble(error.what());
    return error.code() == ErrorCode::usage ? 2 : 1;
  }
}

}  // namespace daybook::ctl
