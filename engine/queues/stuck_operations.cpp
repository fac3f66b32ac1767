#include "engine/books/journal.h"
#include "engine/queues/mending.h"
#include "engine/queues/queueing.h"

namespace daybook {
namespace {

template <class Operation>
void mend(Store& store, Operations& operations, std::string_view past_tense,
          const std::function<void(Commit&, Item&)>& act) {
  operations.serve<Operation>([&store, past_tense, act](Operation request, auto reply) {
    const std::string reason = std::same_as<Operation, protocol::DiscardStuck>
                                   ? requiredReason(request.reason, "discarding")
                                   : request.reason;
    carryOut(store, {std::move(request.ids), past_tense, reason, act}, reply);
  });
}

std::vector<protocol::ItemInfo> listStuck(const protocol::ListStuck& request,
                                          const Reading& reading, const ItemView& view) {
  const std::int64_t limit = pageSize(request.limit);
  const ItemId after = request.after.value_or(ItemId{});
  std::set<ItemId> ids;
  const auto gather = [&](Rows row) {
    while (row.next()) {
      ids.insert(row.get<ItemId>(0));
    }
  };
  if (request.cause) {
    gather(
        reading.db.query("SELECT id FROM daybook_items INDEXED BY daybook_items_by_cause "
                         "WHERE cause = ?1 AND id > ?2 AND (?3 IS NULL OR queue = ?3) "
                         "ORDER BY id LIMIT ?4",
                         request.cause, after, request.queue, limit));
  }
  for (const QueueDefinition& queue : reading.definitions.queues) {
    if (!request.cause && request.queue.value_or(queue.name) == queue.name) {
      gather(
          reading.db.query("SELECT id FROM daybook_items "
                           "WHERE queue = ? AND state = 'stuck' AND id > ? ORDER BY id LIMIT ?",
                           queue.name, after, limit));
    }
  }
  std::vector<protocol::ItemInfo> items;
  for (auto id = ids.begin(); id != ids.end() && std::ssize(items) < limit; ++id) {
    items.push_back(view.info(reading, findItemHead(reading.db, *id).value()));
  }
  return items;
}

}  // namespace

void serveStuck(Store& store, Operations& operations, Queueing& queueing) {
  Queues& queues = queueing.queues;
  mend<protocol::RetryStuck>(store, operations, "Retried",
                             [&](Commit& commit, Item& item) { queues.retry(commit, item); });
  mend<protocol::DiscardStuck>(store, operations, "Discarded",
                               [&](Commit& commit, Item& item) { queues.discard(commit, item); });
  mend<protocol::MarkStuckDone>(
      store, operations, "Marked as done", [&](Commit& commit, Item& item) {
        if (item.stuck_class != StuckClass::outcome_unknown) {
          fail(ErrorCode::refused, "{} cannot be marked as done, because its outcome is known",
               item.title());
        }
        // With a result in hand, only its `then` script is left to run.
        item.result = "{}";
        queues.retry(commit, item);
      });
  operations.read<protocol::ListStuck>([&](const auto& request, const Reading& reading) {
    return listStuck(request, reading, queueing.view);
  });
}

}  // namespace daybook
