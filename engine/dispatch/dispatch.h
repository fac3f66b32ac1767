#pragma once

#include "engine/dispatch/deliveries.h"
#include "engine/dispatch/table_trigger.h"

namespace daybook {

// Raises business events, each in the commit of its cause. For the writer.
class Dispatch final : public ChangeSink {
 public:
  Dispatch(Store& store, Catalog& catalog, Operations& operations, Books& books, Sandbox& sandbox,
           Queues& queues);

  // For the engine's own events, whose data is compact JSON. Nothing happens unless the site
  // defines an event of that name.
  void raise(Commit& commit, std::string_view name, std::string_view data);
  // Takes the data of another site's `remote_event` log entry, and dispatches it by this site's
  // specification of the same name. It refuses nothing: what it cannot dispatch is stuck.
  void receive(Commit& commit, std::string_view event_json);

  void check(Signal& signal) const override;
  void take(Commit& commit, const Changes& changes, std::span<const Signal> signals) override;

 private:
  struct Marks {
    bool test = false;
    bool too_large = false;
  };

  const std::vector<EventSpecification>& events() const;
  const EventSpecification& eventNamed(std::string_view name) const;
  void makeTriggers();
  protocol::RaisedEvent emit(Commit& commit, const EventSpecification& specification,
                             std::string_view data, Marks marks);

  Catalog& catalog_;
  Books& books_;
  Sandbox& sandbox_;
  Deliveries deliveries_;
  std::shared_ptr<const Definitions> triggers_of_;
  std::vector<TableTrigger> triggers_;
  // All the events of a commit have one time, which is slow to spell.
  std::pair<Instant, std::string> time_;
};

}  // namespace daybook
