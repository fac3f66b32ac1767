#pragma once

#include "engine/protocol/links.h"
#include "models/keyed_table.h"
#include "models/live_site.h"

namespace daybook::console {

// The tables of the Branches page.
class LinkTables {
  Q_DECLARE_TR_FUNCTIONS(LinkTables)

 public:
  static KeyedTable<protocol::LinkStatus>* peers(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::LinkStatus>* stages(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::BranchDay>* days(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::Difference>* differences(QObject* parent);

  // In a word, with all that is wrong as its detail.
  static Cell state(const protocol::LinkStatus& link, Instant now);

 private:
  static Cell agreement(const protocol::BranchDay& day);
};

}  // namespace daybook::console
