#include "engine/queues/mending.h"
#include "engine/queues/steps.h"
#include "engine/scripts/audit_view.h"
#include "engine/stuck/revision.h"
#include "engine/stuck/stuck_desk.h"

namespace daybook {
namespace {

using Edits = std::vector<protocol::FieldEdit>;

// Each item must meet what those before it did, so a trial is one commit, and nothing else posts
// meanwhile.
constexpr auto trial_time = std::chrono::seconds(1);

struct Fixes {
  // Leaves the item as the edits make it. Only in a commit that is rolled back.
  std::optional<std::string> rehearse(Commit& commit, Item& item, const Edits& edits) const {
    if (!edits.empty()) {
      Revision revision = revise(commit.db(), catalog.current(), item, edits);
      item.data = std::move(revision.data);
      item.amount = revision.amount;
    }
    const Duration timeout = scriptTimeout(*postingProgram(*catalog.current(), item));
    return sandbox.attempt(commit, {item.id, timeout},
                           [&] { queues.kindOf(item).run(commit, item); });
  }

  protocol::DryRun dryRun(const protocol::TryStuck& request, Commit& commit) const {
    const Definitions& definitions = *catalog.current();
    Item item = stuckItem(commit.db(), request.id);
    if (const auto why = whyNoDryRun(definitions, item)) {
      throw Error(ErrorCode::refused, *why).at(item.title());
    }
    const std::optional<std::string> failure = rehearse(commit, item, request.edits);
    std::string audit;
    sandbox.changes().appendAudit(audit);
    return {!failure, failure.value_or(""), amountOf(item.amount.minor, definitions),
            auditEntries(audit, definitions)};
  }

  protocol::Trial trial(const protocol::TrialOfStuck& request, Commit& commit) const {
    const auto deadline = std::chrono::steady_clock::now() + trial_time;
    const std::vector<ItemId> ids = inQueueOrder(request.ids);
    protocol::Trial trial;
    for (const ItemId id : ids) {
      std::optional<Item> item = findItem(commit.db(), id);
      if (!item || item->state != ItemState::stuck || whyNoDryRun(*catalog.current(), *item)) {
        continue;
      }
      if (auto failure = rehearse(commit, *item, request.edits)) {
        trial.would_fail.push_back({id, std::move(*failure)});
      } else {
        trial.would_post.push_back(id);
      }
      if (sandbox.lastAttemptWasCostly() || std::chrono::steady_clock::now() > deadline) {
        break;
      }
    }
    trial.untried = std::ssize(ids) - std::ssize(trial.would_post) - std::ssize(trial.would_fail);
    return trial;
  }

  // The key's digest stays that of the values first sent, so sending those again is a duplicate.
  void editAndRetry(Commit& commit, Item& item, const protocol::EditStuck& request) const {
    Database& db = commit.db();
    const auto edits =
        db.value<std::int64_t>("SELECT edits FROM daybook_originals WHERE item = ?", item.id);
    if (request.seen_edits && request.seen_edits != edits.value_or(0)) {
      fail(ErrorCode::conflict, "somebody has edited {} meanwhile; look at it again", item.title());
    }
    Revision revision = revise(db, catalog.current(), item, request.edits);
    queues.retry(commit, item);
    if (revision.changes.empty()) {
      return;
    }
    db.run(
        "INSERT INTO daybook_originals VALUES (?, 1, ?) "
        "ON CONFLICT DO UPDATE SET edits = edits + 1",
        item.id, item.data);
    addStep(commit, item.id, "Changed " + joined(revision.changes));
    books.totals.adjustOut(commit, item.booking());
    item.data = std::move(revision.data);
    item.amount = revision.amount;
    books.totals.adjustIn(commit, item.booking());
    db.run("UPDATE daybook_items SET data = ?, amount = ? WHERE id = ?", item.data, item.amount,
           item.id);
    if (revision.lane != item.lane) {
      queues.withdraw(commit, item, ItemState::held);
      queues.release(commit, item, *revision.lane);
    }
  }

  Catalog& catalog;
  Books& books;
  Sandbox& sandbox;
  Queues& queues;
};

}  // namespace

void serveFixes(Store& store, Catalog& catalog, Operations& operations, Books& books,
                Sandbox& sandbox, Queues& queues) {
  const Fixes fixes{catalog, books, sandbox, queues};
  operations.write<protocol::TryStuck>(
      [fixes](const auto& request, Commit& commit) { return fixes.dryRun(request, commit); },
      Command::Mode::dry_run);
  operations.write<protocol::TrialOfStuck>(
      [fixes](const auto& request, Commit& commit) { return fixes.trial(request, commit); },
      Command::Mode::dry_run);
  operations.serve<protocol::EditStuck>(
      [&store, fixes](protocol::EditStuck request, const Reply<protocol::Mended>& reply) {
        if (request.edits.empty()) {
          fail(ErrorCode::invalid, "edits: name a field to change");
        }
        Mend mend{std::move(request.ids), "Edited and retried", request.reason};
        mend.act = [fixes, request](Commit& commit, Item& item) {
          fixes.editAndRetry(commit, item, request);
        };
        carryOut(store, std::move(mend), reply);
      });
}

}  // namespace daybook
