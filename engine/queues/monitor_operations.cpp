#include "engine/books/journal.h"
#include "engine/queues/queueing.h"

namespace daybook {
namespace {

// act(request, commit, monitor) changes the monitor, and the answer is how it then stands.
template <class Operation, class Act>
void control(Store& store, Operations& operations, Queueing& queueing, Act act) {
  operations.serve<Operation>(
      [&, act](const Operation& request, const Reply<protocol::QueueStatus>& reply) {
        store.writer.submit({.run =
                                 [&, act, request, reply](Commit& commit) {
                                   act(request, commit, queueing.monitors.named(request.name));
                                   commit.whenDurable([&, reply, name = request.name] {
                                     reply(queueing.board.entry(name).status);
                                   });
                                 },
                             .done = refuseOnError(reply),
                             .actor = reply.caller().name});
      });
}

std::vector<protocol::ItemInfo> listWaiting(const protocol::ListWaiting& request,
                                            const Reading& reading, const ItemView& view) {
  if (findNamed(reading.definitions.queues, request.name) == nullptr) {
    fail(ErrorCode::not_found, "there is no monitor {}", cited(request.name));
  }
  const std::int64_t limit = pageSize(request.limit);
  std::set<ItemId> ids;
  forEachNamed<ItemState>([&](ItemState state, std::string_view /*name*/) {
    for (Rows row = reading.db.query("SELECT id FROM daybook_items "
                                     "WHERE queue = ? AND state = ? AND id > ? ORDER BY id LIMIT ?",
                                     request.name, state, request.after.value_or(ItemId{}), limit);
         state != ItemState::stuck && row.next();) {
      ids.insert(row.get<ItemId>(0));
    }
  });
  std::vector<protocol::ItemInfo> items;
  for (auto id = ids.begin(); id != ids.end() && std::ssize(items) < limit; ++id) {
    items.push_back(view.info(reading, findItemHead(reading.db, *id).value()));
  }
  return items;
}

}  // namespace

void serveMonitors(Store& store, Operations& operations, Books& books, Queueing& queueing) {
  control<protocol::InitiateMonitor>(store, operations, queueing,
                                     [&](const auto& request, Commit& commit, Monitor& monitor) {
                                       queueing.monitors.initiate(commit, monitor, request.reason);
                                     });
  control<protocol::CancelMonitor>(
      store, operations, queueing, [&](const auto& request, Commit& commit, Monitor& monitor) {
        queueing.monitors.cancel(commit, monitor, request.reason);
        if (request.now && monitor.busy > 0) {
          journal(commit, "ended the running programs of", "monitor " + monitor.name());
          queueing.calls.stopNow(commit, monitor.name());
        }
      });
  control<protocol::ShutDownMonitor>(
      store, operations, queueing, [&](const auto& request, Commit& commit, Monitor& monitor) {
        queueing.monitors.shutDown(commit, monitor, ItemId{number(books.log.nextId()) - 1},
                                   request.reason);
      });
  control<protocol::SetWorkers>(store, operations, queueing,
                                [&](const auto& request, Commit& commit, Monitor& monitor) {
                                  queueing.monitors.setWorkers(commit, monitor, request.workers);
                                });
  operations.serve<protocol::GetTrends>([&](const auto& /*request*/, const auto& reply) {
    auto lock = store.writer.viewLock();
    const protocol::Trends trends = queueing.board.trends();
    lock.unlock();
    reply(trends);
  });
  operations.read<protocol::ListWaiting>([&](const auto& request, const Reading& reading) {
    return listWaiting(request, reading, queueing.view);
  });
}

}  // namespace daybook
