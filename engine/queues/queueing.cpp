#include "engine/queues/queueing.h"

#include <future>

namespace daybook {

Queueing::Queueing(Store& store, Catalog& catalog, Operations& operations, Books& books,
                   Sandbox& sandbox, OutsidePrograms& programs, bool resident)
    : board(store),
      monitors(store, catalog, resident),
      watches(store, monitors),
      queues(monitors, watches, sandbox),
      calls(store, catalog, books, monitors, queues, programs),
      pump(store, monitors, queues, calls),
      view(store, board),
      store_(store) {
  board.show(monitors);
  serveMonitors(store, operations, books, *this);
  serveStuck(store, operations, *this);
}

void Queueing::start(Commit& commit) {
  calls.recover(commit);
  monitors.start(commit);
}

void Queueing::finish() {
  const auto idle = std::make_shared<std::promise<void>>();
  const std::future<void> reached = idle->get_future();
  store_.writer.await([&](Commit& commit) {
    pump.setEnabled(commit, false);
    watches.whenIdle(commit, std::nullopt, [idle] { idle->set_value(); });
  });
  // While the store cannot be written, no call that ends can be recorded.
  while (reached.wait_for(std::chrono::seconds(2)) == std::future_status::timeout) {
    if (const auto lock = store_.writer.viewLock(); store_.writer.fault()) {
      break;
    }
  }
  store_.writer.await([&](Commit& commit) { watches.giveUpAll(commit); });
}

}  // namespace daybook
