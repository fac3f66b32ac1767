#pragma once

#include <QList>
#include <QString>

#include "models/format.h"
#include "models/icon.h"

namespace daybook::console {

// All that a table shows of one value. Every string in it is plain text.
struct Cell {
  QString text;
  Tone tone = Tone::plain;
  Icon icon = Icon::none;
  bool strong = false;
  // More than fits the cell, for its tooltip.
  QString detail;
  // The value as another program reads it, if it is a number or a time: "-1234.50".
  QString exact;
  // Drawn as a line in place of the text.
  QList<double> trend;
};

// Zero is muted, so that the eye finds the rest. Anything else has the tone, and is strong if that
// is abnormal.
Cell countCell(const Format& format, std::int64_t count, Tone tone = Tone::plain);
Cell moneyCell(const Format& format, const protocol::Amount& amount);
Cell momentCell(const Format& format, Instant instant, Instant now);
Cell ageCell(const Format& format, std::optional<Instant> since, Instant now);
Cell dayCell(const Format& format, Date date);
Cell rateCell(const Format& format, double per_second);
// A dash.
Cell absentCell();
// An abnormal state, which has the tone's icon as well as its colour.
Cell alarmCell(const QString& text, Tone tone = Tone::danger);

}  // namespace daybook::console
