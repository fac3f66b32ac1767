#include "engine/dispatch/dispatch_record.h"

namespace daybook {
namespace {

constexpr std::size_t deliveries_kept = 100;

}  // namespace

void DispatchRecord::finished(protocol::DeliveryInfo delivery) {
  if (delivery.outcome == protocol::DeliveryOutcome::delivered) {
    ++counts_[delivery.event].delivered;
  }
  deliveries_.push_back(std::move(delivery));
  if (deliveries_.size() > deliveries_kept) {
    deliveries_.pop_front();
  }
}

void DispatchRecord::reload(Database& /*db*/) {
  counts_.clear();
  deliveries_.clear();
}

void DispatchRecord::flush(Commit& commit) {
  Database& db = commit.db();
  for (const auto& [event, counts] : counts_) {
    db.run(R"(INSERT INTO daybook_events VALUES (?1, ?2, ?3, iif(?2 > 0, ?4, NULL))
              ON CONFLICT DO UPDATE SET raised = raised + ?2, delivered = delivered + ?3,
                                        raised_at = iif(?2 > 0, ?4, raised_at))",
           event, counts.raised, counts.delivered, commit.now());
  }
  for (const protocol::DeliveryInfo& it : deliveries_) {
    db.run("INSERT INTO daybook_deliveries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", it.id,
           it.event, it.event_id, it.program, it.queue, it.outcome, it.raised_at, it.finished_at,
           it.data);
  }
  if (!deliveries_.empty()) {
    db.run(
        "DELETE FROM daybook_deliveries WHERE sequence <= "
        "(SELECT max(sequence) FROM daybook_deliveries) - ?",
        deliveries_kept);
  }
  reload(db);
}

protocol::DispatchInfo describeDispatch(Database& db, const Definitions& definitions) {
  const auto& defined = definitions.part<DispatchDefinition>();
  protocol::DispatchInfo info{.queues = defined.queues};
  for (const EventSpecification& event : defined.events) {
    protocol::EventInfo& shown = info.events.emplace_back(
        protocol::EventInfo{static_cast<const protocol::EventOutline&>(event)});
    if (Rows row = db.query(
            "SELECT raised, delivered, raised_at FROM daybook_events WHERE name = ?", event.name);
        row.next()) {
      row.into(shown.raised, shown.delivered, shown.raised_at);
    }
  }
  return info;
}

std::vector<protocol::DeliveryInfo> latestDeliveries(Database& db) {
  std::vector<protocol::DeliveryInfo> all;
  for (Rows row = db.query("SELECT id, event, event_id, program, queue, outcome, raised_at, "
                           "finished_at, data FROM daybook_deliveries ORDER BY sequence DESC");
       row.next();) {
    protocol::DeliveryInfo& it = all.emplace_back();
    row.into(it.id, it.event, it.event_id, it.program, it.queue, it.outcome, it.raised_at,
             it.finished_at, it.data);
  }
  return all;
}

}  // namespace daybook
