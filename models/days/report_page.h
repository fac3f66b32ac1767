#pragma once

#include <limits>

#include "engine/client/day_report.h"
#include "models/format.h"

namespace daybook::console {

// A day's report as a page for paper, in the HTML that QTextDocument knows. Any thread may use it.
class ReportPage {
  Q_DECLARE_TR_FUNCTIONS(ReportPage)

 public:
  static QString html(const protocol::DayReport& report, const Format& format,
                      std::size_t most_rows = std::numeric_limits<std::size_t>::max());

 private:
  static QString tableHtml(const ReportTable& table, const Format& format, std::size_t most_rows);
};

}  // namespace daybook::console
