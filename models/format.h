#pragma once

#include <QCoreApplication>
#include <QDateTime>
#include <QLocale>

#include "engine/protocol/amounts.h"
#include "engine/values/time_zone.h"

namespace daybook::console {

// A site's values in the user's locale. Copies are cheap, and any thread may use one.
class Format {
  Q_DECLARE_TR_FUNCTIONS(Format)

 public:
  Format(const std::string& currency, TimeZone zone, const QLocale& locale = {});

  QString count(std::int64_t value) const;
  // Puts the count in place of %1, in the form that fits it.
  QString counted(std::int64_t value, const QString& one, const QString& many) const;
  // "0.4", "236"
  QString rate(double per_second) const;
  // The shortest spelling that gives the number back, never with an exponent.
  QString decimal(double value) const;
  QString bytes(std::int64_t size) const;
  // Exact at any size: the digits never become a number.
  QString money(const protocol::Amount& amount) const;

  // "12 min"
  static QString age(Duration duration);
  // "Sat 2 Jan", and "Sat 2 Jan 2027"
  QString day(Date date) const;
  QString fullDay(Date date) const;
  // "Saturday 2 January 2027"
  QString longDay(Date date) const;

  // These are in the site's time zone: "21:30", "21:30:05" and "2 Jan 2027 21:30:05.120".
  QString minute(Instant instant) const;
  QString second(Instant instant) const;
  QString exact(Instant instant) const;
  // Like second(), but with the day if that is not the day of `now`.
  QString moment(Instant instant, Instant now) const;

 private:
  QString onTheWall(Instant instant, const QString& pattern) const;
  QString groupedDigits(std::string_view digits) const;
  QString plainDigits(std::string_view digits) const;

  QLocale locale_;
  TimeZone zone_;
  QString before_amount_;
  QString after_amount_;
};

QDate toQDate(Date date);
Date fromQDate(QDate date);

}  // namespace daybook::console
