#include "engine/queues/mending.h"

#include "engine/books/journal.h"
#include "engine/queues/steps.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr auto slice_time = 20ms;
// Up to this many items each get a journal entry; more share one. Each has its own step anyway.
constexpr std::size_t listed_singly = 20;

struct Mending : Mend, std::enable_shared_from_this<Mending> {
  Mending(Store& on, Mend mend, Reply<protocol::Mended> to)
      : Mend(std::move(mend)), store(on), reply(std::move(to)) {
    ids = inQueueOrder(std::move(ids));
  }

  // The slices before it stay done.
  Error stoppedBy(const Error& error) const {
    return mended.changed == 0
               ? error
               : error.at(fmt::format("stopped after {}", counted(mended.changed, "item")));
  }

  void goOn() {
    store.writer.submit(
        {.run = [self = shared_from_this()](Commit& commit) { self->slice(commit); },
         .done =
             [self = shared_from_this()](const std::optional<Error>& error) {
               if (error) {
                 self->reply.refuse(self->stoppedBy(*error));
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
  Reply<protocol::Mended> reply;
  std::size_t next = 0;
  protocol::Mended mended;
};

}  // namespace

void carryOut(Store& store, Mend mend, const Reply<protocol::Mended>& reply) {
  std::make_shared<Mending>(store, std::move(mend), reply)->goOn();
}

std::vector<ItemId> inQueueOrder(std::vector<ItemId> ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
  return ids;
}

}  // namespace daybook
