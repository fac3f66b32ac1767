#include "engine/posting/value_search.h"
#include "engine/queues/steps.h"
#include "engine/stuck/stuck_desk.h"

namespace daybook {
namespace {

std::int64_t heldBehind(const Reading& reading, const std::string& queue, std::string_view lane) {
  const QueueDefinition* definition = findNamed(reading.definitions.queues, queue);
  if (definition != nullptr && definition->order == Order::ordered) {
    return readMonitor(reading.db, *definition).value_or(Monitor()).count(ItemState::behind);
  }
  return *reading.db.value<std::int64_t>(
      "SELECT count(*) - 1 FROM daybook_items INDEXED BY daybook_items_by_lane "
      "WHERE queue = ? AND lane = ?",
      queue, lane);
}

std::map<std::string, std::int64_t> heldByCause(const Reading& reading) {
  std::map<std::string, std::int64_t> held;
  for (const QueueDefinition& queue : reading.definitions.queues) {
    if (readMonitor(reading.db, queue).value_or(Monitor()).count(ItemState::behind) == 0) {
      continue;
    }
    for (Rows head = reading.db.query(
             "SELECT cause, lane FROM daybook_items INDEXED BY daybook_items_by_state "
             "WHERE queue = ? AND state = 'stuck' AND lane IS NOT NULL",
             queue.name);
         head.next();) {
      held[head.get<std::string>(0)] +=
          heldBehind(reading, queue.name, head.get<std::string_view>(1));
    }
  }
  return held;
}

std::vector<protocol::Cause> listCauses(const protocol::ListCauses& request,
                                        const Reading& reading) {
  const auto limit = static_cast<std::size_t>(pageSize(request.limit));
  std::map<std::string, std::int64_t> held = heldByCause(reading);
  std::vector<std::pair<protocol::Cause, ItemId>> all;
  // The amounts are summed in halves, because SQLite's sum has only 64 bits.
  for (Rows row = reading.db.query(
           R"(SELECT cause, count(*), sum(amount >> 32), sum(amount & 0xffffffff), min(id),
                     min(type) <> max(type)
              FROM daybook_items INDEXED BY daybook_items_by_cause
              WHERE cause IS NOT NULL GROUP BY cause)");
       row.next();) {
    auto [cause, count, high, low, oldest, several] =
        row.as<std::string, std::int64_t, std::int64_t, std::int64_t, ItemId, bool>();
    all.push_back(
        {{.cause = cause,
          .count = count,
          .amount = amountOf(MoneySum{high} * (MoneySum{1} << 32) + low, reading.definitions),
          .holding = held[cause],
          .several_types = several},
         oldest});
  }
  std::ranges::sort(all, {}, [](const auto& each) {
    return std::tuple(-each.first.holding, -each.first.count, each.second);
  });
  all.resize(std::min(all.size(), limit));
  std::vector<protocol::Cause> causes;
  for (auto& [cause, id] : all) {
    const Item oldest = findItemHead(reading.db, id).value();
    cause.class_ = oldest.stuck_class.value_or(StuckClass::refused);
    cause.kind = oldest.kind;
    cause.type = oldest.type;
    cause.queue = oldest.queue;
    cause.since = oldest.changed_at;
    causes.push_back(std::move(cause));
  }
  return causes;
}

protocol::StuckSelection selectStuck(const protocol::SelectStuck& request, const Reading& reading,
                                     const ItemView& view) {
  const std::int64_t limit = pageSize(request.limit);
  const ValueSearch search(request.search.value_or(""));
  protocol::StuckSelection selection;
  MoneySum amount = 0;
  const std::string sql = fmt::format(
      "SELECT id, amount{} FROM daybook_items INDEXED BY daybook_items_by_cause "
      "WHERE {}",
      request.search ? ", key, data, type, message" : "",
      request.cause ? "cause = ?1" : "cause IS NOT NULL AND ?1 IS NULL");
  for (Rows row = reading.db.queryBuilt(sql, request.cause); row.next();) {
    const auto text = [&](int column) { return row.get<std::string_view>(column); };
    if (!request.search || search.finds(text(2), text(3)) || search.finds(text(4), {}) ||
        search.finds(text(5), {})) {
      selection.ids.push_back(row.get<ItemId>(0));
      amount += row.get<Money>(1).minor;
    }
  }
  std::ranges::sort(selection.ids);
  selection.amount = amountOf(amount, reading.definitions);
  for (auto id = selection.ids.begin();
       id != selection.ids.end() && std::ssize(selection.items) < limit; ++id) {
    selection.items.push_back(view.info(reading, findItemHead(reading.db, *id).value()));
  }
  return selection;
}

protocol::StuckDetail showStuck(ItemId id, const Reading& reading, const ItemView& view) {
  const Item item = stuckItem(reading.db, id);
  protocol::StuckDetail detail{view.info(reading, item), item.sender};
  if (const ProgramDefinition* program = postingProgram(reading.definitions, item)) {
    detail.program = program->name;
  }
  detail.holding = item.lane ? heldBehind(reading, item.queue, *item.lane) : 0;
  // What the data is, is up to the item's kind.
  if (reading.db.value<bool>("SELECT json_valid(?)", item.data) == true) {
    detail.data = {item.data};
  }
  if (Rows kept = reading.db.query("SELECT edits, data FROM daybook_originals WHERE item = ?", id);
      kept.next()) {
    kept.into(detail.edits, detail.original.emplace().text);
  }
  detail.timeline = stepsOf(reading.db, id);
  detail.timeline.insert(detail.timeline.begin(),
                         {item.accepted_at, "Accepted from " + item.sender});
  detail.no_edit = whyNoEdit(reading.definitions, item);
  detail.no_dry_run = whyNoDryRun(reading.definitions, item);
  return detail;
}

}  // namespace

void serveCauses(Operations& operations, const ItemView& view) {
  operations.read<protocol::ListCauses>(listCauses);
  operations.read<protocol::SelectStuck>([&](const auto& request, const Reading& reading) {
    return selectStuck(request, reading, view);
  });
  operations.read<protocol::ShowStuck>([&](const auto& request, const Reading& reading) {
    return showStuck(request.id, reading, view);
  });
}

}  // namespace daybook
