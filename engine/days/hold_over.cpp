#include "engine/days/hold_over.h"

#include "engine/queues/item.h"
#include "engine/queues/steps.h"

namespace daybook {
namespace {

constexpr std::int64_t items_a_commit = 2000;

void holdOver(Commit& commit, Totals& totals, Item item) {
  const Date next = item.date.plusDays(1);
  const Column column = item.state == ItemState::stuck ? Column::stuck : Column::waiting;
  commit.db().run("INSERT INTO daybook_held_over VALUES (?, ?, ?, ?, ?, ?, ?)", item.date, item.id,
                  item.type, item.key, item.origin, item.own_date, item.amount);
  commit.db().run("UPDATE daybook_items SET date = ? WHERE id = ?", next, item.id);
  addStep(commit, item.id,
          fmt::format("Held over to {}, because the end of {} was forced", next.text(),
                      item.date.text()));
  totals.move(commit, item.booking(), column, Column::waiting);
  totals.adjustOut(commit, item.booking());
  item.date = next;
  totals.adjustIn(commit, item.booking());
  totals.move(commit, item.booking(), Column::waiting, column);
}

}  // namespace

std::optional<ItemId> holdOverSome(Commit& commit, Books& books, Date date, ItemId after) {
  std::vector<ItemId> ids;
  std::int64_t seen = 0;
  for (Rows row =
           commit.db().query("SELECT id, date = ? AND kind = 'transaction' FROM daybook_items "
                             "WHERE id > ? ORDER BY id LIMIT ?",
                             date, after, items_a_commit);
       row.next(); ++seen) {
    after = row.get<ItemId>(0);
    if (row.get<bool>(1)) {
      ids.push_back(after);
    }
  }
  for (const ItemId id : ids) {
    holdOver(commit, books.totals, findItemHead(commit.db(), id).value());
  }
  return seen == items_a_commit ? std::optional(after) : std::nullopt;
}

}  // namespace daybook
