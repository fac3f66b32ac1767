#include "models/stuck/stuck_tables.h"

#include "models/strings.h"

namespace daybook::console {

CauseTable::CauseTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::Cause& cause) { return toQt(cause.cause); }, columns(site),
                 parent) {
  connect(&site, &LiveSite::ticked, this, &TableModel::tick);
}

Cell CauseTable::causeCell(const protocol::Cause& cause) {
  const bool unknown = cause.class_ == StuckClass::outcome_unknown;
  const QString text =
      unknown ? tr("Outcome unknown: %1").arg(toQt(cause.cause)) : toQt(cause.cause);
  if (unknown || cause.holding > 0) {
    return alarmCell(text);
  }
  return {text};
}

std::vector<Column<protocol::Cause>> CauseTable::columns(const LiveSite& site) {
  using Row = const protocol::Cause&;
  const Format& format = site.format();
  return {
      {tr("Cause"), ColumnKind::prose, causeCell},
      {tr("Type"), ColumnKind::label,
       [](Row cause) {
         return Cell{cause.several_types ? tr("%1 and others").arg(toQt(cause.type))
                                         : toQt(cause.type)};
       }},
      {tr("Queue"), ColumnKind::label, [](Row cause) { return Cell{toQt(cause.queue)}; }},
      {tr("Count"), ColumnKind::number, [&](Row cause) { return countCell(format, cause.count); }},
      {tr("Amount"), ColumnKind::number,
       [&](Row cause) { return moneyCell(format, cause.amount); }},
      {tr("Holding up"), ColumnKind::number,
       [&](Row cause) { return countCell(format, cause.holding, Tone::warning); }},
      {tr("Age"), ColumnKind::age,
       [&](Row cause) { return ageCell(format, cause.since, site.status().now); }},
  };
}

StuckTable::StuckTable(const LiveSite& site, QObject* parent)
    : KeyedTable([](const protocol::ItemInfo& item) { return QString::number(number(item.id)); },
                 columns(site, this), parent) {
  connect(&site, &LiveSite::ticked, this, &TableModel::tick);
}

std::vector<Column<protocol::ItemInfo>> StuckTable::columns(const LiveSite& site,
                                                            const StuckTable* table) {
  using Row = const protocol::ItemInfo&;
  return {
      {tr("Key"), ColumnKind::label, [](Row item) { return Cell{toQt(item.key)}; }},
      {tr("Amount"), ColumnKind::number,
       [&](Row item) { return moneyCell(site.format(), item.amount); }},
      {tr("Age"), ColumnKind::age,
       [&](Row item) { return ageCell(site.format(), item.stuck_at, site.status().now); }},
      {tr("Why"), ColumnKind::prose, [table](Row item) { return table->verdictOf(item); }},
  };
}

Cell StuckTable::verdictOf(const protocol::ItemInfo& item) const {
  const auto verdict = verdicts_.find(item.id);
  const auto tried = tried_.find(item.id);
  if (verdict == verdicts_.end() || tried == tried_.end() || tried->second != item.stuck_at) {
    return {.text = toQt(item.message.value_or(item.why)), .detail = toQt(item.why)};
  }
  if (verdict->second) {
    return {tr("Would fail: %1").arg(toQt(*verdict->second)), Tone::danger, Icon::x_circle};
  }
  return {.text = tr("Would post"), .icon = Icon::check_circle, .detail = toQt(item.why)};
}

void StuckTable::showTrial(const protocol::Trial& trial) {
  verdicts_.clear();
  tried_.clear();
  for (const protocol::ItemInfo& item : rows()) {
    tried_[item.id] = item.stuck_at;
  }
  for (const ItemId id : trial.would_post) {
    verdicts_.emplace_hint(verdicts_.end(), id, std::nullopt);
  }
  for (const protocol::TrialFailure& failure : trial.would_fail) {
    verdicts_[failure.id] = failure.message;
  }
  announceRows(0, rowCount() - 1);
}

QString StuckWords::explanation(const protocol::StuckDetail& item, const Format& format,
                                Instant now) {
  const QString when = format.moment(item.stuck_at.value_or(item.accepted_at), now);
  QStringList sentences;
  if (item.program && item.class_ == StuckClass::refused && !item.no_edit) {
    sentences << tr("%1 refused it at %2: “%3”. Nothing was changed.")
                     .arg(toQt(*item.program), when, toQt(item.message.value_or("")));
  } else {
    sentences << toQt(item.why) << tr("It has been stuck since %1.").arg(when);
  }
  if (item.class_ == StuckClass::outcome_unknown) {
    sentences << tr("Look in the other system: mark it as done if it is there, and retry if not.");
  }
  if (item.holding > 0) {
    sentences << format
                     .counted(item.holding, tr("%1 item waits behind it in %2."),
                              tr("%1 items wait behind it in %2."))
                     .arg(toQt(item.queue));
  }
  if (item.kind == "transaction") {
    sentences << (item.holding > 0
                      ? tr("%1 cannot end while it is stuck.")
                      : tr("It holds up no other work, but %1 cannot end while it is stuck."))
                     .arg(format.day(item.date));
  }
  return sentences.join(' ');
}

QString StuckWords::output(const protocol::StuckDetail& item, const Format& format) {
  QStringList calls;
  for (const protocol::TimelineStep& step : item.timeline) {
    if (step.took_us) {
      calls << tr("%1  %2\n%3")
                   .arg(format.exact(step.at), toQt(step.what),
                        step.output.value_or("").empty() ? tr("It printed nothing.")
                                                         : toQt(*step.output).trimmed());
    }
  }
  return calls.join("\n\n");
}

QString StuckWords::summary(const protocol::Trial& trial, const Format& format) {
  const QString tried =
      tr("%1 of %2 would post now.")
          .arg(format.count(std::ssize(trial.would_post)),
               format.count(std::ssize(trial.would_post) + std::ssize(trial.would_fail)));
  return trial.untried == 0
             ? tried
             : tr("%1 Another %2 could not be tried.").arg(tried, format.count(trial.untried));
}

}  // namespace daybook::console
