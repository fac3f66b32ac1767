#pragma once

#include "engine/protocol/status.h"
#include "models/site/live_site.h"
#include "models/tables/cell.h"

namespace daybook::console {

// How the console says the engine's states, the same on every page.
class Words {
  Q_DECLARE_TR_FUNCTIONS(Words)

 public:
  static Cell state(const protocol::QueueStatus& queue, const LiveSite& site);
  static Cell state(WorkState state);
  static QString state(DayState state);
  // How a value of the kind is typed.
  static QString hint(FieldKind kind, bool optional);
  static QString order(Order order);
  static QString orderExplained(Order order);
  // "Stopped by ann at 21:02:10: stocktake"
  static QString lastChange(const protocol::QueueStatus& queue, const Format& format, Instant now);
  // "8 of 9 running"
  static QString running(const LiveSite& site);
  // "invoice 536365"
  static QString name(const std::string& type, const std::string& key);
};

}  // namespace daybook::console
