#pragma once

#include "engine/protocol/jobs.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

class JobTable : public KeyedTable<protocol::JobInfo> {
  Q_DECLARE_TR_FUNCTIONS(JobTable)

 public:
  JobTable(const LiveSite& site, QObject* parent);

  static Cell stateOf(const protocol::JobInfo& job);

 private:
  static std::vector<Column<protocol::JobInfo>> columns(const LiveSite& site);
};

class ScheduleTable : public KeyedTable<protocol::ScheduleInfo> {
  Q_DECLARE_TR_FUNCTIONS(ScheduleTable)

 public:
  ScheduleTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::ScheduleInfo>> columns(const LiveSite& site);
};

struct HostRow {
  std::string program;
  protocol::WarmHost host;

  bool operator==(const HostRow&) const = default;
};

// The processes that keep libraries loaded.
class HostTable : public KeyedTable<HostRow> {
  Q_DECLARE_TR_FUNCTIONS(HostTable)

 public:
  HostTable(const LiveSite& site, QObject* parent);
  void show(const std::vector<protocol::ProgramInfo>& programs);

 private:
  static std::vector<Column<HostRow>> columns(const LiveSite& site);
};

}  // namespace daybook::console
