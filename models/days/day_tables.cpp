#include "models/days/day_tables.h"

#include "models/strings.h"

namespace daybook::console {
namespace {

Cell durationCell(const Format& format, std::optional<Duration> duration, Tone tone) {
  return duration ? Cell{DayWords::duration(format, *duration), tone} : Cell();
}

// A short call is often half as long again, and that is no news.
bool isSlow(const TargetRow& row) {
  return row.took && row.target.usual_ms &&
         *row.took > *row.target.usual_ms * 3 / 2 + std::chrono::seconds(5);
}

}  // namespace

TargetTable::TargetTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const TargetRow& row) { return toQt(row.target.name); }, columns(site.format()),
                 parent) {}

std::vector<Column<TargetRow>> TargetTable::columns(const Format& format) {
  using Row = const TargetRow&;
  return {
      {tr("Target"), ColumnKind::label, [](Row row) { return Cell{toQt(row.target.name)}; }},
      {tr("State"), ColumnKind::label, [](Row row) { return DayWords::state(row.target); }},
      {tr("Timeline"), ColumnKind::prose,
       [&](Row row) {
         const QString text = row.took
                                  ? tr("Sent at %1 in run %2. The outline is its usual length.")
                                        .arg(format.second(*row.target.sent_at))
                                        .arg(row.target.run)
                                  : tr("Not sent yet. The outline is its usual length.");
         return Cell{.text = text, .detail = text};
       }},
      {tr("Took"), ColumnKind::number,
       [&](Row row) {
         Cell took = durationCell(format, row.took, isSlow(row) ? Tone::warning : Tone::plain);
         took.icon = isSlow(row) ? alarmIcon(Tone::warning) : Icon::none;
         return took;
       }},
      {tr("Usually"), ColumnKind::number,
       [&](Row row) { return durationCell(format, row.target.usual_ms, Tone::muted); }},
      {tr("Message"), ColumnKind::prose,
       [](Row row) {
         return row.target.state == protocol::TargetState::awaiting
                    ? Cell{tr("Run %1 of %2").arg(row.target.run).arg(toQt(row.target.id)),
                           Tone::muted}
                    : Cell{toQt(row.target.message)};
       }},
  };
}

// Synchronous targets are laid end to end, which leaves out the pause before a resumed run.
void TargetTable::show(const protocol::DayInfo& day, Instant now) {
  std::vector<TargetRow> fresh;
  double next = 0;
  double whole = 1;
  for (const protocol::TargetInfo& target : day.targets) {
    TargetRow& row = fresh.emplace_back(TargetRow{target});
    if (target.sent_at && target.state != protocol::TargetState::pending) {
      row.took = std::max(Duration(), target.answered_at.value_or(now) - *target.sent_at);
    }
    row.start = day.mode == protocol::CloseMode::sync ? next : 0;
    row.length = static_cast<double>(row.took.value_or(Duration()).count());
    row.usual = static_cast<double>(target.usual_ms.value_or(Duration()).count());
    const double reach = std::max(row.length, row.usual);
    next += target.state == protocol::TargetState::succeeded ? row.length : reach;
    whole = std::max(whole, row.start + reach);
  }
  for (TargetRow& row : fresh) {
    row.start /= whole;
    row.length /= whole;
    row.usual /= whole;
  }
  update(std::move(fresh));
}

QueryTable::QueryTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const QueryRow& row) { return toQt(row.target.name); }, columns(site.format()),
                 parent) {}

std::vector<Column<QueryRow>> QueryTable::columns(const Format& format) {
  using Row = const QueryRow&;
  return {
      {tr("Target"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.target.name)}; }},
      {tr("Query"), ColumnKind::label,
       [](Row row) -> Cell {
         if (!row.code) {
           return {tr("Not asked"), Tone::muted, Icon::circle};
         }
         if (*row.code == 0) {
           return {tr("Ready"), Tone::plain, Icon::check_circle};
         }
         return alarmCell(*row.code == -1 ? tr("No answer") : tr("Code %1").arg(*row.code),
                          Tone::warning);
       }},
      {tr("Usually"), ColumnKind::number,
       [&](Row row) { return durationCell(format, row.target.usual_ms, Tone::muted); }},
  };
}

void QueryTable::show(const protocol::DayInfo& day, const protocol::CheckResult* check) {
  std::vector<QueryRow> fresh;
  for (const protocol::TargetInfo& target : day.targets) {
    QueryRow& row = fresh.emplace_back(QueryRow{target});
    if (check != nullptr) {
      const auto failure = std::ranges::find_if(
          check->failures, [&](const auto& it) { return it.is_target && it.name == target.name; });
      row.code = failure == check->failures.end() ? 0 : failure->code;
    }
  }
  update(std::move(fresh));
}

StopperTable::StopperTable(QObject* parent)
    : KeyedTable(
          [](const StopperRow& row) {
            return toQt(fmt::format("{} {} {}", row.repeat, row.failure.name, row.failure.subject));
          },
          {{tr("Cause"), ColumnKind::prose,
            [](const StopperRow& row) {
              const QString message = toQt(row.failure.message);
              return Cell{row.failure.is_target
                              ? tr("%1 is not ready: %2").arg(toQt(row.failure.name), message)
                              : message,
                          Tone::warning, alarmIcon(Tone::warning)};
            }},
           {tr("Fix"), ColumnKind::number,
            [](const StopperRow& row) {
              return Cell{row.link, Tone::accent};
            }}},
          parent) {}

void StopperTable::show(const std::vector<protocol::CheckFailure>& failures,
                        const std::function<bool(PageId)>& has_page) {
  const std::map<PageId, QString> links{
      {PageId::monitors, tr("Open its monitor")},  {PageId::stuck, tr("See why")},
      {PageId::business_day, tr("Show that day")}, {PageId::branches, tr("Open Branches")},
      {PageId::journal, tr("Open Journal")},       {PageId::definitions, tr("Open Definitions")}};
  std::map<std::pair<std::string, std::string>, int> seen;
  std::vector<StopperRow> fresh;
  for (const protocol::CheckFailure& failure : failures) {
    const Place fix = DayWords::fixOf(failure);
    const QString link = fix.command.isEmpty() ? links.at(fix.page) : tr("See why");
    fresh.push_back(
        {failure, has_page(fix.page) ? link : QString(), seen[{failure.name, failure.subject}]++});
  }
  update(std::move(fresh));
}

ControlTotalsTable::ControlTotalsTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::DayTotals& row) { return toQt(row.origin + '\n' + row.type); },
                 columns(site.format()), parent) {}

std::vector<Column<protocol::DayTotals>> ControlTotalsTable::columns(const Format& format) {
  using Row = const protocol::DayTotals&;
  return {
      {tr("Origin"), ColumnKind::prose,
       [](Row row) { return Cell{row.origin.empty() ? tr("Total") : toQt(row.origin)}; }},
      {tr("Type"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.type)}; }},
      {tr("Accepted"), ColumnKind::number,
       [&](Row row) { return countCell(format, row.counts.accepted); }},
      {tr("Adjusted"), ColumnKind::number,
       [&](Row row) {
         Cell adjusted = countCell(format, row.counts.adjusted);
         adjusted.detail = tr("Held over from the day before, less held over to the next");
         return adjusted;
       }},
      {tr("Posted"), ColumnKind::number,
       [&](Row row) { return countCell(format, row.counts.posted); }},
      {tr("Unposted"), ColumnKind::number,
       [&](Row row) {
         Cell rest = countCell(format, row.counts.waiting + row.counts.stuck);
         rest.detail = tr("%1 waiting and %2 stuck")
                           .arg(format.count(row.counts.waiting), format.count(row.counts.stuck));
         return rest;
       }},
      {tr("Discarded"), ColumnKind::number,
       [&](Row row) { return countCell(format, row.counts.discarded); }},
      {tr("Amount"), ColumnKind::number,
       [&](Row row) {
         Cell amount = moneyCell(format, row.amounts.posted);
         amount.detail = tr("Of what has posted");
         return amount;
       }},
  };
}

void ControlTotalsTable::show(std::vector<protocol::DayTotals> totals) {
  using protocol::Counts;
  protocol::DayTotals all;
  for (const protocol::DayTotals& part : totals) {
    for (const auto member : {&Counts::accepted, &Counts::adjusted, &Counts::posted,
                              &Counts::waiting, &Counts::stuck, &Counts::discarded}) {
      all.counts.*member += part.counts.*member;
    }
    all.amounts.posted = sum(all.amounts.posted, part.amounts.posted);
  }
  if (totals.size() > 1) {
    // First, so that it is in sight however short the table is.
    totals.insert(totals.begin(), all);
  }
  update(std::move(totals));
}

Cell ControlTotalsTable::cell(int row, int column) const {
  Cell shown = KeyedTable::cell(row, column);
  shown.strong = at(row).origin.empty();
  return shown;
}

DayTable::DayTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::DaySummary& day) { return toQt(day.date.text()); },
                 columns(site.format()), parent) {}

void DayTable::show(std::vector<protocol::DaySummary> days) {
  for (protocol::DaySummary& day : days) {
    day = refreshed_ && refreshed_->date == day.date ? *refreshed_ : day;
  }
  update(std::move(days));
}

void DayTable::refresh(const protocol::DaySummary& day) {
  refreshed_ = day;
  if (const int row = find(toQt(day.date.text())); row >= 0) {
    change(row, day);
  }
}

std::vector<Column<protocol::DaySummary>> DayTable::columns(const Format& format) {
  using Row = const protocol::DaySummary&;
  return {
      {tr("Date"), ColumnKind::label, [&](Row day) { return dayCell(format, day.date); }},
      {tr("State"), ColumnKind::prose,
       [](Row day) {
         // The whole name would be cut short to the word that all these states begin with.
         const std::map<DayState, QString> endings{
             {DayState::complete_in_progress, tr("In progress")},
             {DayState::complete_waiting, tr("Waiting")},
             {DayState::complete_failed, tr("Failed")}};
         Cell state = DayWords::state(day);
         if (const auto ending = endings.find(day.state); ending != endings.end()) {
           state.detail = std::exchange(state.text, ending->second);
         } else if (day.state == DayState::complete) {
           state.detail = std::exchange(state.text, day.forced ? tr("Forced") : tr("Complete"));
         }
         return state;
       }},
      {tr("Posted"), ColumnKind::number, [&](Row day) { return countCell(format, day.posted); }},
      {tr("Late"), ColumnKind::number,
       [&](Row day) {
         Cell late = countCell(format, day.late);
         late.detail = tr("Dated for an earlier day, which had been cut off");
         return late;
       }},
  };
}

}  // namespace daybook::console
