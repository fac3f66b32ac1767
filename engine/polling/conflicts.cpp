#include "engine/polling/conflicts.h"

#include "engine/books/journal.h"
#include "engine/queues/steps.h"

namespace daybook::polling {
namespace {

Item conflictingItem(Database& db, ItemId id) {
  std::optional<Item> item = findItem(db, id);
  if (!item || (item->kind != ReceivedChanges::kind && item->kind != ReceivedTransactions::kind)) {
    fail(ErrorCode::not_found, "item {} is not something stuck that came from another site",
         number(id));
  }
  return std::move(*item);
}

protocol::Mended resolveConflict(Commit& commit, Queues& queues,
                                 const protocol::ResolveConflict& request) {
  if (!request.take) {
    fail(ErrorCode::invalid, "take: must be one of {}", allNames<protocol::Side>());
  }
  Item item = conflictingItem(commit.db(), request.id);
  if (item.stuck_class != StuckClass::conflict) {
    fail(ErrorCode::refused, "{} is not a conflict; retry or discard it", item.title());
  }
  const std::string detail = fmt::format("took {}{}{}", nameOf(*request.take),
                                         request.reason.empty() ? "" : ": ", request.reason);
  addStep(commit, item.id, fmt::format("Resolved by {}, who {}", commit.actor(), detail));
  journal(commit, "resolved", item.title(), detail);
  item.result = nameOf(*request.take);
  queues.retry(commit, item);
  queues.work(commit, item);
  return {.changed = 1};
}

}  // namespace

void serveConflicts(Operations& operations, Queues& queues, ReceivedChanges& changes,
                    ReceivedTransactions& transactions) {
  // Which columns are shared is known only to the writer.
  operations.write<protocol::ShowConflict>(
      [&](const protocol::ShowConflict& request, Commit& commit) {
        const Item item = conflictingItem(commit.db(), request.id);
        return item.kind == ReceivedChanges::kind ? changes.describe(commit.db(), item)
                                                  : transactions.describe(commit.db(), item);
      });
  operations.write<protocol::ResolveConflict>([&](const auto& request, Commit& commit) {
    return resolveConflict(commit, queues, request);
  });
}

}  // namespace daybook::polling
