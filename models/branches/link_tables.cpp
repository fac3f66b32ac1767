#include "models/branches/link_tables.h"

#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {
namespace {

using protocol::LinkStatus;

// A few exchanges missed. The alarm for a silent link comes later.
constexpr Duration quiet_after = std::chrono::seconds(90);

QString nameOfLink(const LinkStatus& link) {
  return toQt(link.name);
}

}  // namespace

Cell LinkTables::state(const LinkStatus& link, Instant now) {
  const auto trouble = [](const QString& text, Tone tone, const QString& detail) {
    Cell cell = alarmCell(text, tone);
    cell.detail = detail;
    return cell;
  };
  if (link.lost_history) {
    return trouble(tr("Lost history"), Tone::danger,
                   tr("This site is a restored or a second copy. Recover the link."));
  }
  if (link.peer_lost_history) {
    return trouble(tr("Restored"), Tone::danger,
                   tr("It was restored from a backup or runs twice, and has not recovered."));
  }
  if (link.fault) {
    return trouble(tr("Failing"), Tone::warning, toQt(*link.fault));
  }
  if (!link.heard_at) {
    return {tr("Not heard yet"), Tone::muted, Icon::hourglass};
  }
  if (now - *link.heard_at > quiet_after) {
    return trouble(tr("Silent"), Tone::warning, {});
  }
  return link.behind_since ? Cell{tr("Sending"), Tone::plain, Icon::arrow_repeat}
                           : Cell{tr("In step"), Tone::plain, Icon::check_circle};
}

KeyedTable<LinkStatus>* LinkTables::peers(const LiveSite& site, QObject* parent) {
  using Row = const LinkStatus&;
  const Format& format = site.format();
  return new KeyedTable<LinkStatus>(
      nameOfLink,
      {{tr("Site"), ColumnKind::label,
        [](Row row) {
          return Cell{row.is_parent ? tr("%1 (parent)").arg(nameOfLink(row)) : nameOfLink(row)};
        }},
       {tr("Link"), ColumnKind::label, [&](Row row) { return state(row, site.status().now); }},
       {tr("Carrier"), ColumnKind::label,
        [](Row row) {
          return Cell{toQt(row.carrier), Tone::muted};
        }},
       {tr("Last heard"), ColumnKind::age,
        [&](Row row) { return ageCell(format, row.heard_at, site.status().now); }},
       {tr("Lag"), ColumnKind::age,
        [&](Row row) { return ageCell(format, row.behind_since, site.status().now); }},
       {tr("Its day"), ColumnKind::label,
        [&](Row row) {
          return row.peer ? Cell{tr("%1 · %2").arg(format.day(row.peer->date),
                                                   Words::state(row.peer->state))}
                          : Cell();
        }},
       {tr("Stuck there"), ColumnKind::number,
        [&](Row row) { return countCell(format, row.peer ? row.peer->stuck : 0, Tone::danger); }},
       {tr("Trouble"), ColumnKind::prose,
        [&](Row row) {
          QStringList all{state(row, site.status().now).detail};
          for (const std::string& alarm :
               row.peer ? row.peer->alarms : std::vector<std::string>()) {
            all += toQt(alarm);
          }
          all.removeAll(QString());
          return Cell{.text = all.value(0), .detail = all.join('\n')};
        }}},
      parent);
}

KeyedTable<LinkStatus>* LinkTables::stages(const LiveSite& site, QObject* parent) {
  using protocol::LinkCounts;
  const auto stage = [&](const QString& title, std::int64_t LinkCounts::*member) {
    return Column<LinkStatus>{title, ColumnKind::number, [&site, member](const LinkStatus& row) {
                                return countCell(site.format(), row.counts.*member);
                              }};
  };
  return new KeyedTable<LinkStatus>(
      nameOfLink,
      {{tr("Site"), ColumnKind::prose, [](const LinkStatus& row) { return Cell{nameOfLink(row)}; }},
       stage(tr("Logged"), &LinkCounts::logged),
       stage(tr("Filtered out"), &LinkCounts::filtered),
       stage(tr("Sent"), &LinkCounts::sent),
       stage(tr("Acknowledged"), &LinkCounts::acknowledged),
       stage(tr("Received"), &LinkCounts::received),
       stage(tr("Filtered here"), &LinkCounts::dropped),
       stage(tr("Waiting"), &LinkCounts::waiting),
       stage(tr("Applied"), &LinkCounts::applied)},
      parent);
}

KeyedTable<LinkStatus>* LinkTables::glance(const LiveSite& site, QObject* parent) {
  using Row = const LinkStatus&;
  return new KeyedTable<LinkStatus>(
      nameOfLink,
      {{tr("Site"), ColumnKind::prose, [](Row row) { return Cell{nameOfLink(row)}; }},
       {tr("Link"), ColumnKind::label, [&](Row row) { return state(row, site.status().now); }},
       {tr("Heard"), ColumnKind::age,
        [&](Row row) { return ageCell(site.format(), row.heard_at, site.status().now); }}},
      parent);
}

QString LinkTables::agreementOfAll(const std::vector<protocol::BranchDay>& days,
                                   const Format& format) {
  const auto reported = std::ranges::count(days, true, &protocol::BranchDay::reported);
  const auto differing = std::ranges::count_if(
      days, [](const protocol::BranchDay& day) { return day.reported && !day.agrees; });
  if (differing > 0) {
    return format.counted(differing, tr("%1 differs"), tr("%1 differ"));
  }
  if (reported == 0 && std::ranges::none_of(days, &protocol::BranchDay::must_report)) {
    return {};
  }
  return reported == std::ssize(days)
             ? tr("all agree")
             : tr("%1 of %2 reported").arg(format.count(reported), format.count(std::ssize(days)));
}

Cell LinkTables::agreement(const protocol::BranchDay& day) {
  if (!day.reported) {
    return {day.must_report ? tr("Not reported yet") : tr("Need not report"), Tone::muted};
  }
  return day.agrees ? Cell{tr("Agrees"), Tone::plain, Icon::check_circle}
                    : alarmCell(tr("Differs"));
}

KeyedTable<protocol::BranchDay>* LinkTables::days(const LiveSite& site, QObject* parent) {
  using Row = const protocol::BranchDay&;
  const Format& format = site.format();
  return new KeyedTable<protocol::BranchDay>(
      [](Row row) { return toQt(row.name); },
      {{tr("Branch"), ColumnKind::prose, [](Row row) { return Cell{toQt(row.name)}; }},
       {tr("Received"), ColumnKind::number,
        [&](Row row) { return countCell(format, row.received_count); }},
       {tr("Amount"), ColumnKind::number,
        [&](Row row) { return moneyCell(format, row.received_amount); }},
       {tr("It reported"), ColumnKind::number,
        [&](Row row) {
          return row.reported ? moneyCell(format, row.reported_amount) : absentCell();
        }},
       {tr("Totals"), ColumnKind::label, agreement}},
      parent);
}

KeyedTable<protocol::Difference>* LinkTables::differences(QObject* parent) {
  using Row = const protocol::Difference&;
  const auto side = [](const protocol::RawJson& json) {
    return json.text == "null" ? Cell{tr("Missing"), Tone::muted}
                               : Cell{.text = toQt(json.text), .detail = toQt(json.text)};
  };
  return new KeyedTable<protocol::Difference>(
      [](Row row) { return toQt(row.subject + '\n' + row.key); },
      {{tr("In"), ColumnKind::label, [](Row row) { return Cell{toQt(row.subject)}; }},
       {tr("Key"), ColumnKind::label, [](Row row) { return Cell{toQt(row.key)}; }},
       {tr("Here"), ColumnKind::prose, [side](Row row) { return side(row.ours); }},
       {tr("There"), ColumnKind::prose, [side](Row row) { return side(row.theirs); }}},
      parent);
}

}  // namespace daybook::console
