#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"
#include "engine/site/open_site.h"
#include "engine/values/time_zone.h"

namespace daybook::ctl {

template <class Response>
struct Answer {
  Response value;
  // As the engine sent it.
  std::string json;
};

// What a command asks of the engine that it starts, if the site has none running.
struct Needs {
  bool monitors = false;
  bool may_create = false;
};

// One run of one command: its arguments, and its way to the site.
class Invocation {
 public:
  Invocation(Arguments arguments, bool json) : arguments_(std::move(arguments)), json_(json) {}

  const Arguments& arguments() const { return arguments_; }
  bool wantsJson() const { return json_; }
  std::filesystem::path folder() const;
  // The site in that folder, for a command that keeps the engine to itself.
  OpenSite open(EngineOptions options, bool monitors, const std::stop_token& stop = {}) const;

  // Reaches the site the first time, so only the first call's needs count. Read the arguments
  // before that: wrong usage should not start an engine.
  Client& client(Needs needs = {});

  template <class Operation>
  Answer<typename Operation::Response> ask(Operation operation) {
    std::string json = client().exchange(protocol::encode(std::move(operation)));
    auto value = protocol::fromJson<typename Operation::Response>(json);
    return {std::move(value), std::move(json)};
  }

  // False if the engine ends with this command, or with another like it.
  bool engineStays();
  // "2010-12-01 08:26:00", in the site's time zone.
  std::string localTime(Instant instant);

 private:
  Arguments arguments_;
  bool json_;
  OpenSite site_;
  std::optional<TimeZone> zone_;
};

}  // namespace daybook::ctl
