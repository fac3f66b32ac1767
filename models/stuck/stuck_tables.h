#pragma once

#include "engine/protocol/stuck.h"
#include "models/site/live_site.h"
#include "models/tables/keyed_table.h"

namespace daybook::console {

class CauseTable : public KeyedTable<protocol::Cause> {
  Q_DECLARE_TR_FUNCTIONS(CauseTable)

 public:
  CauseTable(const LiveSite& site, QObject* parent);

 private:
  static std::vector<Column<protocol::Cause>> columns(const LiveSite& site);
  static Cell causeCell(const protocol::Cause& cause);
};

// Stuck items, each with its message or, after a trial, what a retry would do.
class StuckTable : public KeyedTable<protocol::ItemInfo> {
  Q_DECLARE_TR_FUNCTIONS(StuckTable)

 public:
  StuckTable(const LiveSite& site, QObject* parent);

  void showTrial(const protocol::Trial& trial);

 private:
  static std::vector<Column<protocol::ItemInfo>> columns(const LiveSite& site,
                                                         const StuckTable* table);
  Cell verdictOf(const protocol::ItemInfo& item) const;

  // Nothing for an item that would post.
  std::map<ItemId, std::optional<std::string>> verdicts_;
  // When each row had got stuck, at the trial. One that has been retried since has no verdict.
  std::map<ItemId, std::optional<Instant>> tried_;
};

// What the Stuck page says in sentences.
class StuckWords {
  Q_DECLARE_TR_FUNCTIONS(StuckWords)

 public:
  // What happened, what it left behind, and what waits for it.
  static QString explanation(const protocol::StuckDetail& item, const Format& format, Instant now);
  // Each call of an outside program, with what it printed.
  static QString output(const protocol::StuckDetail& item, const Format& format);
  // "8 of 11 would post now."
  static QString summary(const protocol::Trial& trial, const Format& format);
};

}  // namespace daybook::console
