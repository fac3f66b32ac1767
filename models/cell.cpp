#include "models/cell.h"

#include "models/strings.h"

namespace daybook::console {

Cell countCell(const Format& format, std::int64_t count, Tone tone) {
  return {.text = format.count(count),
          .tone = count == 0 ? Tone::muted : tone,
          .strong = count != 0 && tone >= Tone::warning,
          .exact = QString::number(count)};
}

Cell moneyCell(const Format& format, const protocol::Amount& amount) {
  return {.text = format.money(amount), .exact = toQt(amount.text)};
}

Cell momentCell(const Format& format, Instant instant, Instant now) {
  return {.text = format.moment(instant, now),
          .detail = format.exact(instant),
          .exact = toQt(formatInstant(instant))};
}

Cell ageCell(const Format& format, std::optional<Instant> since, Instant now) {
  if (!since) {
    return {.text = "–", .tone = Tone::muted};
  }
  return {.text = Format::age(now - *since), .detail = format.exact(*since)};
}

}  // namespace daybook::console
