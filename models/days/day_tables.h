#pragma once

#include "models/days/day_words.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

struct TargetRow {
  protocol::TargetInfo target;
  // So far, if it has not answered. Nothing unless it has been sent to.
  std::optional<Duration> took;
  // Its place on the timeline, as parts of the whole width.
  double start = 0;
  double length = 0;
  double usual = 0;

  bool operator==(const TargetRow&) const = default;
};

// The targets of a close that has begun.
class TargetTable : public KeyedTable<TargetRow> {
  Q_DECLARE_TR_FUNCTIONS(TargetTable)

 public:
  static constexpr int timeline_column = 2;

  TargetTable(const LiveSite& site, QObject* parent);
  void show(const protocol::DayInfo& day, Instant now);

 private:
  static std::vector<Column<TargetRow>> columns(const Format& format);
};

struct QueryRow {
  protocol::TargetInfo target;
  // Nothing until it has been asked.
  std::optional<std::int64_t> code;

  bool operator==(const QueryRow&) const = default;
};

// The targets of an open day, with what each said when it was last asked.
class QueryTable : public KeyedTable<QueryRow> {
  Q_DECLARE_TR_FUNCTIONS(QueryTable)

 public:
  QueryTable(const LiveSite& site, QObject* parent);
  // `check` is null if none has been run.
  void show(const protocol::DayInfo& day, const protocol::CheckResult* check);

 private:
  static std::vector<Column<QueryRow>> columns(const Format& format);
};

struct StopperRow {
  protocol::CheckFailure failure;
  // The name of the page on which it is mended, or empty.
  QString link;
  // Tells it from other failures of the same check and subject.
  int repeat = 0;

  bool operator==(const StopperRow&) const = default;
};

// What would stop the close.
class StopperTable : public KeyedTable<StopperRow> {
  Q_DECLARE_TR_FUNCTIONS(StopperTable)

 public:
  static constexpr int link_column = 1;

  explicit StopperTable(QObject* parent);
  void show(const std::vector<protocol::CheckFailure>& failures,
            const std::function<bool(PageId)>& has_page);
};

// A day's control totals by origin and type. The first row, which has no origin, is their sum.
class ControlTotalsTable : public KeyedTable<protocol::DayTotals> {
  Q_DECLARE_TR_FUNCTIONS(ControlTotalsTable)

 public:
  ControlTotalsTable(const LiveSite& site, QObject* parent);
  void show(std::vector<protocol::DayTotals> totals);
  Cell cell(int row, int column) const override;

 private:
  static std::vector<Column<protocol::DayTotals>> columns(const Format& format);
};

class DayTable : public KeyedTable<protocol::DaySummary> {
  Q_DECLARE_TR_FUNCTIONS(DayTable)

 public:
  DayTable(const LiveSite& site, QObject* parent);
  void show(std::vector<protocol::DaySummary> days);
  // This day's row takes these figures, so that it agrees with whatever else shows them.
  void refresh(const protocol::DaySummary& day);

 private:
  static std::vector<Column<protocol::DaySummary>> columns(const Format& format);

  std::optional<protocol::DaySummary> refreshed_;
};

}  // namespace daybook::console
