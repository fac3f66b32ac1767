#pragma once

#include <memory>
#include <string>

#include "engine/values/time.h"

class QTimeZone;

namespace daybook {

// An IANA time zone. Copies are cheap, and any thread may use one.
class TimeZone {
 public:
  TimeZone() : TimeZone("UTC") {}
  explicit TimeZone(std::string name);

  const std::string& name() const { return name_; }
  // What the calendar and the clock on the wall show at that instant.
  DateTime localTime(Instant instant) const;
  Date dateAt(Instant instant) const { return localTime(instant).date; }

 private:
  std::string name_;
  std::shared_ptr<const QTimeZone> zone_;
};

}  // namespace daybook
