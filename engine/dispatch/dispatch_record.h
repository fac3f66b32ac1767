#pragma once

#include <deque>

#include "engine/dispatch/specification.h"
#include "engine/store/store.h"

namespace daybook {

// How often each event was raised and delivered, and the latest deliveries. It is written once a
// commit, and never grows. For the writer.
class DispatchRecord final : public Participant {
 public:
  explicit DispatchRecord(Store& store) { store.writer.join(*this); }

  void raised(const std::string& event) { ++counts_[event].raised; }
  void finished(protocol::DeliveryInfo delivery);

  void reload(Database& db) override;
  void flush(Commit& commit) override;

 private:
  struct Counts {
    std::int64_t raised = 0;
    std::int64_t delivered = 0;
  };
  std::map<std::string, Counts> counts_;
  std::deque<protocol::DeliveryInfo> deliveries_;
};

// For readers.
protocol::DispatchInfo describeDispatch(Database& db, const Definitions& definitions);
std::vector<protocol::DeliveryInfo> latestDeliveries(Database& db);

}  // namespace daybook
