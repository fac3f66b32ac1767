#include "engine/polling/received_transactions.h"

#include "engine/polling/branch_totals.h"
#include "engine/posting/json_transactions.h"
#include "engine/posting/keys.h"

namespace daybook::polling {
namespace {

// The data that is here under a key: as it waits, or as it was posted.
std::optional<std::string> dataOf(Database& db, const KeyEntry& key) {
  const auto waiting = db.value<std::string>("SELECT data FROM daybook_items WHERE id = ?", key.id);
  return waiting ? waiting
                 : db.value<std::string>("SELECT data FROM daybook_log WHERE position = ?",
                                         key.position);
}

// Ends the key of a transaction that was taken beside another of its key. It comes from the
// values, so every site makes the same.
std::string suffixOf(const Transaction& transaction) {
  return fmt::format("~{:08x}", static_cast<std::uint32_t>(transaction.digest));
}

Entry entryOfItem(const Item& item) {
  return {EntryKind::transaction, 0,           item.origin, item.type, item.key,
          item.own_date,          item.amount, item.data};
}

}  // namespace

ReceivedTransactions::ReceivedTransactions(Catalog& catalog, Books& books, Queues& queues,
                                           Posting& posting)
    : catalog_(catalog), books_(books), queues_(queues), posting_(posting) {
  queues.addKind(*this);
}

bool ReceivedTransactions::addIfNew(Commit& commit, BatchBuilder& builder, const Entry& entry,
                                    bool beside_ours) const {
  const TypeDefinition& type = builder.typeNamed(entry.type);
  // The order key that a sender gave does not travel, so a site's transactions keep their order.
  readData(builder, type,
           {entry.key, entry.date,
            type.order_key ? std::nullopt : std::optional(std::string_view(entry.origin))},
           entry.data);
  Transaction transaction = builder.takeLast();
  transaction.amount = entry.amount;
  const auto is_here = [&](const std::optional<KeyEntry>& known) {
    // One of this site's own may have been edited since its digest was taken.
    return known &&
           (known->digest == transaction.digest || dataOf(commit.db(), *known) == transaction.data);
  };
  const auto find = [&](std::string_view key) {
    return findKey(commit.db(), entry.origin, entry.type, key);
  };
  const std::optional<KeyEntry> known = find(entry.key);
  if (is_here(known)) {
    return false;
  }
  std::string key = entry.key;
  if (known || key.find('~') != std::string::npos) {
    const std::string suffix = suffixOf(transaction);
    if (key.ends_with(suffix) && is_here(find(key.substr(0, key.size() - suffix.size())))) {
      return false;
    }
    key += known ? suffix : "";
    if (known && find(key)) {
      return false;
    }
  }
  if (known && !beside_ours) {
    fail(ErrorCode::conflict, "Its key is taken here by other values, as happens after a restore");
  }
  Calendar::checkNotAhead(entry.date, books_.calendar.current(),
                          builder.definitions().site.time_zone, commit.now());
  builder.putBack(transaction, key);
  return true;
}

bool ReceivedTransactions::takeOne(Commit& commit, const LinkDefinition& link, LinkState& state,
                                   BatchBuilder& builder, const Entry& entry) {
  try {
    const bool is_new = addIfNew(commit, builder, entry, false);
    state.counts.applied += is_new ? 1 : 0;
    return is_new;
  } catch (const Error& why) {
    if (why.code() == ErrorCode::unavailable) {
      throw;
    }
    const bool is_new = isFirstTime(
        commit.db(), link.name,
        markOf(fmt::format("{} {} {} {}", entry.origin, entry.type, entry.key, entry.data)));
    if (is_new) {
      stick(commit, link, entry, why);
    }
    return is_new;
  }
}

void ReceivedTransactions::take(Commit& commit, const LinkDefinition& link, LinkState& state,
                                std::span<const Entry> entries) {
  BatchBuilder builder(catalog_.current());
  ArrivedTotals arrived;
  const std::string sender = senderOf(link.name);
  for (const Entry& entry : entries) {
    const bool is_new = takeOne(commit, link, state, builder, entry);
    state.counts.received += is_new ? 1 : 0;
    if (is_new && entry.origin == link.name) {
      arrived[{entry.date, entry.type}].add(1, entry.amount.minor);
    }
    if (&entry == &entries.back() || entry.origin != (&entry + 1)->origin) {
      const ItemId first = books_.log.nextId();
      if (posting_.accept(commit, builder.batch(), {entry.origin, sender}).receipt.waiting > 0) {
        state.first_queued = number(state.first_queued) == 0 ? first : state.first_queued;
        state.last_queued = books_.log.nextId();
      }
      builder.clear();
    }
  }
  addArrived(commit.db(), link.name, arrived);
}

void ReceivedTransactions::stick(Commit& commit, const LinkDefinition& link, const Entry& entry,
                                 const Error& why) {
  failure_class_ = why.code() == ErrorCode::conflict ? StuckClass::conflict : StuckClass::refused;
  Item item = Item::of({books_.log.newId(), entry.type, entry.key, entry.origin, entry.date,
                        entry.date, entry.amount, 1, senderOf(link.name), commit.now(), entry.data},
                       kind, std::string(polling_queue));
  queues_.addRefused(commit, item, std::to_string(number(item.id)), why.what());
}

void ReceivedTransactions::run(Commit& commit, const Item& item) {
  BatchBuilder builder(catalog_.current());
  const auto side = named<protocol::Side>(item.result.value_or(""));
  try {
    if (side != protocol::Side::ours) {
      addIfNew(commit, builder, entryOfItem(item), side == protocol::Side::theirs);
    }
  } catch (const Error& why) {
    failure_class_ = why.code() == ErrorCode::conflict ? StuckClass::conflict : StuckClass::refused;
    throw;
  }
  retried_ = builder.take();
}

void ReceivedTransactions::finish(Commit& commit, const Item& item) {
  posting_.accept(commit, std::exchange(retried_, {}), {item.origin, item.sender});
}

protocol::Conflict ReceivedTransactions::describe(Database& db, const Item& item) const {
  const std::optional<KeyEntry> known = findKey(db, item.origin, item.type, item.key);
  return {{}, {item.data}, {known ? dataOf(db, *known).value_or("null") : "null"}};
}

}  // namespace daybook::polling
