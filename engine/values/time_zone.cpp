#include "engine/values/time_zone.h"

#include <QDateTime>
#include <QTimeZone>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {

TimeZone::TimeZone(std::string name)
    : name_(std::move(name)), zone_(std::make_shared<QTimeZone>(QByteArray::fromStdString(name_))) {
  if (name_.empty() || !zone_->isValid()) {
    fail(ErrorCode::invalid, R"({} is not a time zone such as "Europe/London" or "UTC")",
         cited(name_));
  }
}

DateTime TimeZone::localTime(Instant instant) const {
  const auto utc = QDateTime::fromMSecsSinceEpoch(instant.time_since_epoch().count(), Qt::UTC);
  const Instant local = instant + std::chrono::seconds(zone_->offsetFromUtc(utc));
  const auto day = std::chrono::floor<std::chrono::days>(local);
  return {.date = Date(day), .time_of_day = local - day};
}

}  // namespace daybook
