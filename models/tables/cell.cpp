#include "models/tables/cell.h"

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
    return absentCell();
  }
  return {.text = Format::age(now - *since), .detail = format.exact(*since)};
}

Cell dayCell(const Format& format, Date date) {
  return {.text = format.day(date), .detail = format.fullDay(date), .exact = toQt(date.text())};
}

Cell rateCell(const Format& format, double per_second) {
  return {.text = format.rate(per_second),
          .tone = per_second > 0 ? Tone::plain : Tone::muted,
          .exact = QString::number(per_second, 'f', 1)};
}

Cell absentCell() {
  return {.text = "–", .tone = Tone::muted};
}

Cell alarmCell(const QString& text, Tone tone) {
  return {.text = text, .tone = tone, .icon = alarmIcon(tone), .strong = true};
}

}  // namespace daybook::console
