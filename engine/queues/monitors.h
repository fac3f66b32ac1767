#pragma once

#include "engine/definitions/catalog.h"
#include "engine/queues/monitor.h"

namespace daybook {

// All the site's monitors, and what people do to them. For the writer.
class Monitors final : public Participant {
 public:
  Monitors(Store& store, Catalog& catalog, bool resident);

  // References last until the definitions change or the commit ends.
  std::vector<Monitor>& all() { return monitors_; }
  Monitor& named(std::string_view name);

  // Whether this engine works its queues at all just now. That of a command mostly does not.
  bool enabled() const { return enabled_; }
  void setEnabled(bool enabled) { enabled_ = enabled; }
  // Whether nothing more will happen in it until a person acts or something arrives.
  bool isIdle(const Monitor& monitor) const {
    return monitor.busy == 0 && !(enabled_ && monitor.hasWork());
  }

  // What the start of the engine does to each.
  void start(Commit& commit);
  void initiate(Commit& commit, Monitor& monitor, std::string_view reason) const;
  void cancel(Commit& commit, Monitor& monitor, std::string_view reason);
  // `last` is the newest id so far.
  void shutDown(Commit& commit, Monitor& monitor, ItemId last, std::string_view reason);
  void setWorkers(Commit& commit, Monitor& monitor, std::int64_t workers);
  // Its program cannot be started.
  void endAbnormally(Commit& commit, Monitor& monitor, std::string_view why);

  // Whether the commit in hand came after a reload, so that any monitor may have changed.
  bool reloaded() const { return reloaded_; }

  void reload(Database& db) override;
  void flush(Commit& commit) override;
  void publish() override;

 private:
  void adopt(Commit& commit, const Definitions& previous);

  Catalog& catalog_;
  bool resident_;
  bool enabled_ = false;
  bool committed_enabled_ = false;
  bool reloaded_ = false;
  std::vector<Monitor> monitors_;
};

// The oldest item of the queue in that state.
std::optional<ItemId> firstItem(Database& db, std::string_view queue, ItemState state);

}  // namespace daybook
