#include "models/format.h"

#include <QHash>

#include "models/strings.h"

namespace daybook::console {
namespace {

// Only signs that mean the same currency to every reader are used abroad.
QString currencySign(const QString& code, const QLocale& locale) {
  if (locale.currencySymbol(QLocale::CurrencyIsoCode) == code) {
    return locale.currencySymbol();
  }
  static const QHash<QString, QString> signs{
      {"EUR", "€"}, {"GBP", "£"}, {"INR", "₹"}, {"USD", "US$"}};
  return signs.value(code, code);
}

}  // namespace

Format::Format(const std::string& currency, TimeZone zone, const QLocale& locale)
    // The C locale is the lack of a choice, and would leave long figures ungrouped.
    : locale_(locale.language() == QLocale::C ? QLocale(QLocale::English, QLocale::UnitedKingdom)
                                              : locale),
      zone_(std::move(zone)) {
  const QString sample = locale_.toCurrencyString(1, currencySign(toQt(currency), locale_));
  before_amount_ = sample.section(locale_.toString(1), 0, 0);
  after_amount_ = sample.section(locale_.toString(1), 1);
  if (!before_amount_.isEmpty() && before_amount_.back().isLetter()) {
    before_amount_ += QChar::Nbsp;
  }
}

QString Format::count(std::int64_t value) const {
  return locale_.toString(value);
}

QString Format::counted(std::int64_t value, const QString& one, const QString& many) const {
  return (value == 1 ? one : many).arg(count(value));
}

QString Format::rate(double per_second) const {
  return locale_.toString(per_second, 'f', per_second > 0 && per_second < 10 ? 1 : 0);
}

QString Format::decimal(double value) const {
  return locale_.toString(value, 'f', QLocale::FloatingPointShortest);
}

QString Format::bytes(std::int64_t size) const {
  return locale_.formattedDataSize(size, 1, QLocale::DataSizeSIFormat);
}

QString Format::money(const protocol::Amount& amount) const {
  std::string_view text = amount.text;
  if (text.empty()) {
    return {};
  }
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  QString figure = groupedDigits(text.substr(0, text.find('.')));
  if (const std::string_view fraction = protocol::fractionOf(text); !fraction.empty()) {
    figure += locale_.decimalPoint() + plainDigits(fraction);
  }
  return (negative ? locale_.negativeSign() : QString()) + before_amount_ + figure + after_amount_;
}

QString Format::groupedDigits(std::string_view digits) const {
  constexpr std::size_t fit_in_64_bits = 18;
  if (digits.size() <= fit_in_64_bits) {
    return locale_.toString(toQt(digits).toLongLong());
  }
  const std::size_t last_group = digits.size() - 3;
  return groupedDigits(digits.substr(0, last_group)) + locale_.groupSeparator() +
         plainDigits(digits.substr(last_group));
}

QString Format::plainDigits(std::string_view digits) const {
  QString text;
  for (const char digit : digits) {
    text += locale_.toString(digit - '0');
  }
  return text;
}

QString Format::age(Duration duration) {
  using namespace std::chrono_literals;
  if (duration < 1s) {
    return tr("< 1 s");
  }
  if (duration < 2min) {
    return tr("%1 s").arg(duration / 1s);
  }
  if (duration < 2h) {
    return tr("%1 min").arg(duration / 1min);
  }
  return duration < 48h ? tr("%1 h").arg(duration / 1h) : tr("%1 days").arg(duration / 24h);
}

QString Format::day(Date date) const {
  return locale_.toString(toQDate(date), tr("ddd d MMM"));
}

QString Format::fullDay(Date date) const {
  return locale_.toString(toQDate(date), tr("ddd d MMM yyyy"));
}

QString Format::longDay(Date date) const {
  return locale_.toString(toQDate(date), tr("dddd d MMMM yyyy"));
}

QString Format::minute(Instant instant) const {
  return onTheWall(instant, tr("HH:mm"));
}

QString Format::second(Instant instant) const {
  return onTheWall(instant, tr("HH:mm:ss"));
}

QString Format::exact(Instant instant) const {
  return onTheWall(instant, tr("d MMM yyyy HH:mm:ss.zzz"));
}

QString Format::moment(Instant instant, Instant now) const {
  return zone_.dateAt(instant) == zone_.dateAt(now) ? second(instant)
                                                    : onTheWall(instant, tr("d MMM HH:mm:ss"));
}

QString Format::onTheWall(Instant instant, const QString& pattern) const {
  const DateTime local = zone_.localTime(instant);
  const auto milliseconds = std::chrono::duration_cast<Duration>(local.time_of_day).count();
  // UTC has no skipped hour, so it can carry any zone's reading.
  return locale_.toString(
      QDateTime(toQDate(local.date),
                QTime::fromMSecsSinceStartOfDay(static_cast<int>(milliseconds)), Qt::UTC),
      pattern);
}

QDate toQDate(Date date) {
  return QDate::fromString(toQt(date.text()), Qt::ISODate);
}

Date fromQDate(QDate date) {
  return Date::parse(date.toString(Qt::ISODate).toStdString());
}

}  // namespace daybook::console
