#pragma once

#include "engine/protocol/transactions.h"
#include "models/live_site.h"
#include "models/sheet.h"

namespace daybook::console {

// One transaction, laid out for reading. A group may have 20,000 lines, so this is made on a
// worker thread.
class TransactionSheets {
  Q_DECLARE_TR_FUNCTIONS(TransactionSheets)

 public:
  TransactionSheets(const protocol::TransactionDetail& detail, const SiteDescription& site);

  protocol::TransactionSummary summary;
  std::string why;
  std::string sender;
  Sheet data;
  Sheet audit;
  Sheet timeline;

 private:
  static Sheet dataOf(const protocol::TransactionDetail& detail, const SiteDescription& site);
  static Sheet auditOf(const protocol::TransactionDetail& detail, const SiteDescription& site);
  static Sheet timelineOf(const protocol::TransactionDetail& detail, const Format& format);
};

}  // namespace daybook::console
