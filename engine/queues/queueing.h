#pragma once

#include "engine/queues/item_view.h"
#include "engine/queues/pump.h"

namespace daybook {

// The parts of the queues, wired together.
struct Queueing {
  Queueing(Store& store, Catalog& catalog, Operations& operations, Books& books, Sandbox& sandbox,
           OutsidePrograms& programs, bool resident);

  // In the engine's first commit, once every kind of item has been added.
  void start(Commit& commit);
  // Blocks: takes no more work, lets what is running finish, and ends every wait.
  void finish();

  Board board;
  Monitors monitors;
  Watches watches;
  Queues queues;
  Calls calls;
  Pump pump;
  ItemView view;

 private:
  Store& store_;
};

// Each adds its operations.
void serveMonitors(Store& store, Operations& operations, Books& books, Queueing& queueing);
void serveStuck(Store& store, Operations& operations, Queueing& queueing);

}  // namespace daybook
