#pragma once

#include "engine/protocol/dispatch.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

struct DispatchQueueRow {
  protocol::DispatchQueueInfo queue;
  // A remote queue has none.
  std::optional<protocol::QueueStatus> monitor;
  std::int64_t raised = 0;

  bool operator==(const DispatchQueueRow&) const = default;
};

class DispatchQueueTable : public KeyedTable<DispatchQueueRow> {
  Q_DECLARE_TR_FUNCTIONS(DispatchQueueTable)

 public:
  DispatchQueueTable(const LiveSite& site, QObject* parent);
  void show(const protocol::DispatchInfo& dispatch);

 private:
  static std::vector<Column<DispatchQueueRow>> columns(const LiveSite& site);
  static Cell kindCell(const protocol::DispatchQueueInfo& queue);

  const LiveSite& site_;
};

// The events' specifications.
class EventTable : public KeyedTable<protocol::EventInfo> {
  Q_DECLARE_TR_FUNCTIONS(EventTable)

 public:
  EventTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::EventInfo>> columns(const LiveSite& site);
  static QString cause(const protocol::EventInfo& event);
  static Cell adaptersCell(const protocol::EventInfo& event);
};

class DeliveryTable : public KeyedTable<protocol::DeliveryInfo> {
  Q_DECLARE_TR_FUNCTIONS(DeliveryTable)

 public:
  DeliveryTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::DeliveryInfo>> columns(const LiveSite& site);
};

}  // namespace daybook::console
