#pragma once

#include "engine/dispatch/dispatch_record.h"
#include "engine/dispatch/event.h"
#include "engine/queues/queues.h"

namespace daybook {

// Takes events to their adapters: an item for each, so that one adapter's failure never repeats
// another's delivery. An item's type is the event's name, its key ends with the adapter's program,
// and its data is the event. An event that could not be dispatched is an item with no adapter,
// which a retry dispatches. For the writer.
class Deliveries final : public ItemKind {
 public:
  static constexpr std::string_view kind = "event";

  Deliveries(Store& store, Catalog& catalog, Books& books, Sandbox& sandbox, Queues& queues);

  // Queues or logs it as the specification says. With an obstacle, it is set aside instead.
  void dispatch(Commit& commit, const EventSpecification& specification, const Event& event,
                ItemId first, const std::optional<std::string>& obstacle);
  // Makes it stuck on the default queue, with no adapter.
  void setAside(Commit& commit, const Event& event, std::string json, std::string why);
  // That of an event raised now: 0, unless an adapter's script is the cause.
  std::int64_t generation() const { return generation_; }

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& item) const override;
  bool redelivers() const override { return true; }
  Call callFor(const Item& item) const override;
  void run(Commit& commit, const Item& item) override;
  void finish(Commit& commit, const Item& item) override;
  void discard(Commit& commit, const Item& item) override;

 private:
  const EventSpecification* specificationOf(const Item& item) const;
  const protocol::AdapterInfo* adapterOf(const Item& item) const;
  Script& scriptOf(const protocol::AdapterInfo& adapter);
  Item itemFor(Commit& commit, const Event& event, ItemId id, std::string queue) const;
  void close(Commit& commit, const Item& item, protocol::DeliveryOutcome outcome);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  Queues& queues_;
  DispatchRecord record_;
  std::int64_t generation_ = 0;
};

}  // namespace daybook
