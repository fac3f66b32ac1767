#include "engine/books/journal.h"
#include "engine/queues/queueing.h"
#include "engine/queues/steps.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr auto slice_time = 20ms;
// Up to this many items each get a journal entry; more share one. Each has its own step anyway.
constexpr std::size_t listed_singly = 20;

// An action on exactly the items that were named, in queue order, a slice to a commit.
struct Mending : std::enable_shared_from_this<Mending> {
  Mending(Store& on, std::vector<ItemId> named, Reply<protocol::Mended> to)
      : store(on), ids(std::move(named)), reply(std::move(to)) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
  }

  void goOn() {
    store.writer.submit(
        {.run = [self = shared_from_this()](Commit& commit) { self->slice(commit); },
         .done =
             [self = shared_from_this()](const std::optional<Error>& error) {
               if (error) {
                 self->reply.refuse(*error);
               } else if (self->next < self->ids.size()) {
                 self->goOn();
               } else {
                 self->reply(self->mended);
               }
             },
         .actor = reply.caller().name});
  }

  void slice(Commit& commit) {
    const auto deadline = std::chrono::steady_clock::now() + slice_time;
    const std::string step =
        fmt::format("{} by {}{}{}", past_tense, commit.actor(), reason.empty() ? "" : ": ", reason);
    protocol::Mended part;
    std::size_t at = next;
    for (; at < ids.size() && (at == next || std::chrono::steady_clock::now() < deadline); ++at) {
      std::optional<Item> item = findItem(commit.db(), ids[at]);
      if (!item || item->state != ItemState::stuck) {
        part.skipped.push_back(ids[at]);
        continue;
      }
      addStep(commit, item->id, step);
      act(commit, *item);
      ++part.changed;
      if (ids.size() <= listed_singly) {
        journal(commit, lowerCase(past_tense), item->title(), reason);
      }
    }
    if (ids.size() > listed_singly && part.changed > 0) {
      journal(commit, lowerCase(past_tense), counted(part.changed, "stuck item"), reason);
    }
    commit.whenDurable([this, at, part] {
      next = at;
      mended.changed += part.changed;
      mended.skipped.insert(mended.skipped.end(), part.skipped.begin(), part.skipped.end());
    });
  }

  Store& store;
  std::vector<ItemId> ids;
  Reply<protocol::Mended> reply;
  std::string_view past_tense;
  std::string reason;
  std::function<void(Commit&, Item&)> act;
  std::size_t next = 0;
  protocol::Mended mended;
};

template <class Operation>
void mend(Store& store, Operations& operations, std::string_view past_tense,
          const std::function<void(Commit&, Item&)>& act) {
  operations.serve<Operation>([&store, past_tense, act](Operation request, auto reply) {
    const auto mending = std::make_shared<Mending>(store, std::move(request.ids), reply);
    mending->past_tense = past_tense;
    mending->reason = std::same_as<Operation, protocol::DiscardStuck>
                          ? requiredReason(request.reason, "discarding")
                          : request.reason;
    mending->act = act;
    mending->goOn();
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
