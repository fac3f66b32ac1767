#pragma once

#include "engine/polling/links.h"

namespace daybook::polling {

// Moves one link's packets. It may lose, repeat, reorder or damage them. Any thread may call it.
class Carrier : public std::enable_shared_from_this<Carrier> {
 public:
  Carrier(Store& store, Links& links, LinkDefinition link)
      : store_(store), links_(links), link_(std::move(link)) {}
  virtual ~Carrier() = default;

  // One exchange, of all that there is in both directions. A failure is left as the link's fault.
  virtual void poll(Task done) = 0;
  // In a resident engine: keeps exchanging, until it is stopped.
  virtual void start() = 0;
  virtual void stop() { stopped_ = true; }

 protected:
  Store& store() const { return store_; }
  const LinkDefinition& link() const { return link_; }
  bool stopped() const { return stopped_ || store_.closing; }
  void setFault(std::optional<std::string> fault) { links_.setFault(link_.name, std::move(fault)); }

  // Takes a turn on this link. A failure becomes the link's fault, and `then` gets nothing.
  void take(Turn turn, std::function<void(const std::optional<TurnResult>&)> then);
  // Runs the task in the background after the pause, unless it has been stopped by then.
  void later(Duration pause, Task task);

 private:
  Store& store_;
  Links& links_;
  LinkDefinition link_;
  std::atomic<bool> stopped_ = false;
};

// Packet files in a folder that both sites can reach, now or by turns.
std::shared_ptr<Carrier> folderCarrier(Store& store, Links& links, const LinkDefinition& link,
                                       std::string own_site);
// Dials the peer. `post` is an HTTP program for the peer's address.
std::shared_ptr<Carrier> dialingCarrier(Store& store, Links& links, const LinkDefinition& link,
                                        std::shared_ptr<OutsideProgram> post);
ProgramDefinition programToDial(const LinkDefinition& link, std::string_view own_site);

}  // namespace daybook::polling
