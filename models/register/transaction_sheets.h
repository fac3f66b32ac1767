#pragma once

#include "engine/protocol/transactions.h"
#include "models/site/live_site.h"
#include "models/tables/sheet.h"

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

  static Sheet dataOf(const protocol::RawJson& json, const std::string& type,
                      const SiteDescription& site);
  static Sheet auditOf(const std::vector<protocol::AuditEntry>& entries,
                       const SiteDescription& site);
  static Sheet timelineOf(const std::vector<protocol::TimelineStep>& steps, const Format& format);
  // A value in plain form, or NULL.
  static Cell plainCell(const std::optional<std::string>& value, FieldKind kind,
                        const Format& format);
};

}  // namespace daybook::console
