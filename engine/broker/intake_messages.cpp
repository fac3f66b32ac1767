#include "engine/broker/intake_messages.h"

#include "engine/books/sha256.h"
#include "engine/posting/json_splitter.h"
#include "engine/posting/json_transactions.h"
#include "engine/protocol/codec.h"
#include "engine/values/limits.h"

namespace daybook::broker {
namespace {

// An item's data.
struct KeptMessage {
  std::optional<std::string> message_id;
  std::optional<std::string> body;
  // In its place, if it is not text.
  std::optional<std::string> body_in_hex;
};
BOOST_DESCRIBE_STRUCT(KeptMessage, (), (message_id, body, body_in_hex))

}  // namespace

Batch readMessage(BatchBuilder& builder, const IntakeDefinition& intake, std::string body) {
  builder.clear();
  JsonSplitter().feed(std::move(body), true, [&](std::string_view object, std::int64_t line) {
    try {
      readTransaction(builder, object, {.type = intake.type});
    } catch (const Error& error) {
      throw line == 1 ? error : error.at(fmt::format("line {}", line));
    }
  });
  if (builder.batch().transactions.empty()) {
    fail(ErrorCode::invalid, "the message holds no transaction");
  }
  return builder.take();
}

InvalidMessages::InvalidMessages(Catalog& catalog, Books& books, Queues& queues, Posting& posting)
    : catalog_(catalog), books_(books), queues_(queues), posting_(posting) {
  queues.addKind(*this);
}

void InvalidMessages::add(Commit& commit, const IntakeDefinition& intake, const Incoming& message,
                          const std::string& problem) {
  const ItemId id = books_.log.nextId();
  commit.db().run("INSERT OR IGNORE INTO daybook_invalid_messages VALUES (?, ?, ?)", id,
                  intake.name, hexadecimal(sha256(sha256(message.id) + message.body)));
  if (commit.db().changes() == 0) {
    return;
  }
  KeptMessage kept;
  if (!message.id.empty()) {
    kept.message_id = isUtf8(message.id) ? message.id : hexadecimal(message.id);
  }
  if (isUtf8(message.body)) {
    kept.body = message.body;
  } else {
    kept.body_in_hex = hexadecimal(message.body);
  }
  const bool id_will_do = kept.message_id && kept.message_id->size() <= limits::key_bytes;
  const std::string key = id_will_do ? printable(*kept.message_id) : fmt::format("#{}", number(id));
  const std::string data = protocol::toJson(kept);
  const Date date = books_.calendar.current();
  Item item = Item::of({books_.log.newId(), kind, key, catalog_.current()->site.id, date, date,
                        Money(), 1, commit.actor(), commit.now(), data},
                       kind, intake.queue());
  queues_.addRefused(commit, item, key, printable(problem));
}

Batch InvalidMessages::read(const Item& item) const {
  const auto& intakes = catalog_.current()->part<BrokerDefinitions>().intakes;
  const auto intake = std::ranges::find(intakes, item.queue, &IntakeDefinition::queue);
  const auto kept = protocol::fromJson<KeptMessage>(item.data);
  if (!kept.body) {
    fail(ErrorCode::invalid, "it is not UTF-8 text");
  }
  BatchBuilder builder(catalog_.current());
  return readMessage(builder, intake == intakes.end() ? IntakeDefinition() : *intake, *kept.body);
}

void InvalidMessages::run(Commit& commit, const Item& item) {
  if (const auto objection = objections_.find(item.id); objection != objections_.end()) {
    commit.whenDurable([this, id = item.id] { objections_.erase(id); });
    throw Error(ErrorCode::refused, objection->second);
  }
  read(item);
}

// Posting cannot be called from within run(), since it runs scripts of its own.
void InvalidMessages::finish(Commit& commit, const Item& item) {
  try {
    posting_.accept(commit, read(item));
  } catch (const SqlError&) {
    throw;
  } catch (const Error& error) {
    objections_[item.id] = printable(error.what());
    throw Redo();
  }
  discard(commit, item);
}

void InvalidMessages::discard(Commit& commit, const Item& item) {
  commit.db().run("DELETE FROM daybook_invalid_messages WHERE item = ?", item.id);
}

}  // namespace daybook::broker
