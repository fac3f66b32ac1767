#pragma once

#include "engine/queues/item_kind.h"
#include "engine/queues/watches.h"
#include "engine/scripts/sandbox.h"

namespace daybook {

// Every change of an item's state, with all that follows from it: the monitors' counts, the next
// in its lane, and its kind's own books. For the writer.
class Queues {
 public:
  Queues(Monitors& monitors, Watches& watches, Sandbox& sandbox)
      : monitors_(monitors), watches_(watches), sandbox_(sandbox) {}

  // While the engine is being wired.
  void addKind(ItemKind& kind) { kinds_.push_back(&kind); }
  ItemKind& kindOf(const Item& item) const;

  // Whether new work may be done in the commit that brings it, because nothing is ahead of it.
  // Whoever does so calls passThrough, or addRefused.
  bool mayWorkAtOnce(Commit& commit, const Monitor& monitor, std::string_view order_key) const;
  void passThrough(Monitor& monitor);
  void addRefused(Commit& commit, Item& item, std::string_view order_key, std::string message);

  // Queues a new item, or stores it as scheduled or held if that is its state.
  void add(Commit& commit, Item& item, std::string_view order_key);
  // Puts a scheduled or held item in line.
  void release(Commit& commit, Item& item, std::string_view order_key);
  // Takes an item that has not begun out of line, to be scheduled or held.
  void withdraw(Commit& commit, Item& item, ItemState to);

  // For an item that keeps its place: ready, running or backing off.
  void setState(Commit& commit, Item& item, ItemState to);
  void stick(Commit& commit, Item& item, StuckClass stuck_class, std::string message);
  // Makes a stuck item ready, with all its attempts before it.
  void retry(Commit& commit, Item& item);
  void discard(Commit& commit, Item& item);

  // Runs the item's SQL, which finishes it or makes it stuck. False if the commit had to be redone
  // for it, and should now end.
  bool work(Commit& commit, Item& item);
  // Only runs it, and gives its failure.
  std::optional<std::string> attempt(Commit& commit, const Item& item);

  // Whether an item began or ceased to wait for a time since this was last asked.
  bool takeTimesChanged() { return std::exchange(times_changed_, false); }

 private:
  void takePlace(Commit& commit, Item& item, std::string_view order_key) const;
  void insert(Commit& commit, Item& item);
  void remove(Commit& commit, const Item& item);
  void leaveLane(Commit& commit, const Item& item);
  void markStuck(Commit& commit, Item& item, StuckClass stuck_class, std::string message);

  Monitors& monitors_;
  Watches& watches_;
  Sandbox& sandbox_;
  std::vector<ItemKind*> kinds_;
  bool times_changed_ = true;
};

}  // namespace daybook
