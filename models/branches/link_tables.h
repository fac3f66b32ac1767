#pragma once

#include "engine/protocol/links.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

// The tables of a site's links.
class LinkTables {
  Q_DECLARE_TR_FUNCTIONS(LinkTables)

 public:
  static KeyedTable<protocol::LinkStatus>* peers(const LiveSite& site, QObject* parent);
  // Narrow enough for the Overview.
  static KeyedTable<protocol::LinkStatus>* glance(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::LinkStatus>* stages(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::BranchDay>* days(const LiveSite& site, QObject* parent);
  static KeyedTable<protocol::Difference>* differences(QObject* parent);

  // "all agree", "1 differs", "2 of 3 reported"; empty if none has to report, and none has.
  static QString agreementOfAll(const std::vector<protocol::BranchDay>& days, const Format& format);
  // In a word, with all that is wrong as its detail.
  static Cell state(const protocol::LinkStatus& link, Instant now);

 private:
  static Cell agreement(const protocol::BranchDay& day);
};

}  // namespace daybook::console
