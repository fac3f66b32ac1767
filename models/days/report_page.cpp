#include "models/days/report_page.h"

#include "models/strings.h"

namespace daybook::console {
namespace {

QString reportCellHtml(const ReportColumn& column, const QString& text, const char* look) {
  const char* side = column.kind == ReportColumn::Kind::text ? "left" : "right";
  return QString(R"(<td align="%1" class="%2">%3</td>)").arg(side, look, text.toHtmlEscaped());
}

QString reportValue(const ReportColumn& column, const std::string& value, const Format& format) {
  if (column.kind == ReportColumn::Kind::text || value.empty()) {
    return toQt(value);
  }
  return column.kind == ReportColumn::Kind::amount ? format.money({value})
                                                   : format.count(toQt(value).toLongLong());
}

}  // namespace

QString ReportPage::tableHtml(const ReportTable& table, const Format& format,
                              std::size_t most_rows) {
  const bool has_headings = !table.columns.front().title.empty();
  QString html =
      QString(R"(<p class="section">%1</p><table width="100%" cellspacing="0" cellpadding="3">)")
          .arg(toQt(table.title).toHtmlEscaped());
  if (has_headings) {
    html += "<thead><tr>";
    for (const ReportColumn& column : table.columns) {
      html += reportCellHtml(column, toQt(column.title), "heading");
    }
    html += "</tr></thead>";
  }
  for (std::size_t row = 0; row < std::min(table.rows.size(), most_rows); ++row) {
    const char* look = table.ends_with_total && row + 1 == table.rows.size() ? "total" : "value";
    html += "<tr>";
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
      const ReportColumn& column = table.columns[at];
      html += reportCellHtml(column, reportValue(column, table.rows[row][at], format),
                             !has_headings && at == 0 ? "name" : look);
    }
    html += "</tr>";
  }
  html += "</table>";
  if (table.rows.size() > most_rows) {
    html += "<p>" +
            tr("Paper, PDF and CSV have %1 more.")
                .arg(format.count(static_cast<std::int64_t>(table.rows.size() - most_rows))) +
            "</p>";
  }
  return html;
}

QString ReportPage::html(const protocol::DayReport& report, const Format& format,
                         std::size_t most_rows) {
  // Paper is white whatever the theme, so these colours are its own.
  QString html = R"(<style>
    body { color: #1c2430; font-size: 9pt }
    .section { color: #1c2430; font-size: 11pt; font-weight: 600; margin-top: 16px;
               margin-bottom: 5px }
    p { color: #5b6675; margin-top: 2px }
    .title { color: #1c2430; font-size: 16pt; font-weight: 600; margin-bottom: 0 }
    .heading { color: #5b6675; background-color: #eef1f5; font-weight: 600; white-space: nowrap }
    .name { color: #5b6675; white-space: nowrap }
    .total { background-color: #f6f7f9; font-weight: 600 }
    </style><body>)";
  html += QString(R"(<p class="title">%1</p><p>%2</p>)")
              .arg(tr("Day report, %1").arg(format.fullDay(report.date)).toHtmlEscaped(),
                   (report.state == DayState::complete
                        ? toQt(report.site_name)
                        : tr("%1 · The day is not complete, so these figures may change.")
                              .arg(toQt(report.site_name)))
                       .toHtmlEscaped());
  const auto money = [&](const protocol::Amount& it) { return format.money(it).toStdString(); };
  for (const ReportTable& table : reportTables(report, money)) {
    html += tableHtml(table, format, most_rows);
  }
  return html + "</body>";
}

}  // namespace daybook::console
