#include "engine/posting/posting.h"

#include "engine/posting/duplicates.h"
#include "engine/posting/json_transactions.h"
#include "engine/posting/type_changes.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;
using Steady = std::chrono::steady_clock;

// Queueing a line takes about as long as posting it with a quick script. So posting at once goes
// on for as long as the scripts are quick, and otherwise only briefly.
constexpr Steady::duration patience = 30ms;
constexpr Steady::duration patience_a_line = 20us;
constexpr std::size_t most_lines_at_once = 2000;

// They come first among a script's values, and the fields follow.
constexpr std::array<std::string_view, 6> built_ins{"$line", "$key",    "$type",
                                                    "$date", "$origin", "$id"};

// The same transactions under other definitions, which were applied while they were on their way.
Batch reread(const Batch& batch, const std::shared_ptr<const Definitions>& definitions) {
  BatchBuilder builder(definitions);
  for (const Transaction& each : batch.transactions) {
    const auto order_key = each.order_key.empty() ? std::nullopt : std::optional(each.order_key);
    readData(builder, builder.typeNamed(each.type->name), {each.key, each.date, order_key},
             each.data);
  }
  return builder.take();
}

}  // namespace

protocol::Receipt afterWaiting(protocol::Receipt receipt, const Outcome& outcome) {
  receipt.posted += outcome.finished;
  receipt.stuck += outcome.stuck;
  receipt.waiting = outcome.waiting;
  return receipt;
}

struct Posting::Arrival : Acceptance {
  Source source;
  ItemId first_id;
  Steady::time_point deadline;
  const Batch* batch = nullptr;
  // Of the type that came last, which mostly comes again.
  const TypeDefinition* type = nullptr;
  const ProgramDefinition* program = nullptr;
  Monitor* monitor = nullptr;
};

Posting::Posting(Store& store, Catalog& catalog, Books& books, Sandbox& sandbox, Queueing& queueing)
    : catalog_(catalog), books_(books), sandbox_(sandbox), queueing_(queueing) {
  store.writer.join(keys_);
  queueing.queues.addKind(*this);
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    checkChange(commit, previous);
  });
}

void Posting::checkChange(Commit& commit, const Definitions& previous) {
  checkTypeChanges(commit.db(), previous, *catalog_.current());
  for (const TypeDefinition& type : catalog_.current()->types) {
    scriptOf(type);
  }
}

Acceptance Posting::accept(Commit& commit, const Batch& batch) {
  return accept(commit, batch, {catalog_.current()->site.id, commit.actor()});
}

Acceptance Posting::accept(Commit& commit, const Batch& batch, Source source) {
  Arrival arrival = arrive(source);
  admitAll(commit, arrival, batch);
  return {arrival.receipt, std::move(arrival.pending)};
}

Acceptance Posting::accept(Commit& commit, BatchStream& batches) {
  Arrival arrival = arrive({catalog_.current()->site.id, commit.actor()});
  try {
    for (std::size_t index = 0; const Batch* batch = batches.at(index); ++index) {
      admitAll(commit, arrival, *batch);
    }
  } catch (const Error& error) {
    // Which refusal a request gets must not depend on how far its reading had come.
    if (error.code() != ErrorCode::unavailable) {
      batches.checkWhole();
    }
    throw;
  }
  return {arrival.receipt, std::move(arrival.pending)};
}

Posting::Arrival Posting::arrive(Source source) const {
  return {{}, source, books_.log.nextId(), Steady::now() + patience};
}

void Posting::admitAll(Commit& commit, Arrival& arrival, const Batch& batch) {
  if (batch.definitions != catalog_.current()) {
    admitAll(commit, arrival, reread(batch, catalog_.current()));
    return;
  }
  arrival.batch = &batch;
  for (const Transaction& transaction : batch.transactions) {
    if (transaction.type != std::exchange(arrival.type, transaction.type)) {
      arrival.program = findNamed(batch.definitions->programs, transaction.type->program);
      arrival.monitor = &queueing_.monitors.named(transaction.type->queue);
    }
    try {
      admit(commit, arrival, transaction);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::invalid) {
        throw;
      }
      throw error.at(transaction.type->name + ' ' + cited(transaction.key));
    }
  }
}

void Posting::admit(Commit& commit, Arrival& arrival, const Transaction& transaction) {
  const KeyName name{arrival.source.origin, transaction.type->name, transaction.key};
  if (const std::optional<KeyEntry> first = keys_.find(name)) {
    admitAgain(commit, arrival, transaction, *first);
    return;
  }
  const Date own_date = transaction.date.value_or(books_.calendar.current());
  const Booking entry{books_.log.newId(),
                      name.type,
                      name.key,
                      name.origin,
                      books_.calendar.book(commit, own_date),
                      own_date,
                      transaction.amount,
                      static_cast<std::int64_t>(transaction.lines),
                      arrival.source.sender,
                      commit.now(),
                      transaction.data};
  books_.totals.accept(commit, entry);
  ++arrival.receipt.accepted;
  const LogPosition position = postOrQueue(commit, arrival, transaction, entry);
  keys_.add(name, {entry.id, transaction.digest, own_date, position});
}

void Posting::admitAgain(Commit& commit, Arrival& arrival, const Transaction& transaction,
                         const KeyEntry& first) {
  checkDuplicate(first, transaction);
  ++arrival.receipt.duplicates;
  if (first.position != LogPosition{} || first.id >= arrival.first_id) {
    return;
  }
  const auto state =
      commit.db().value<ItemState>("SELECT state FROM daybook_items WHERE id = ?", first.id);
  if (state == ItemState::stuck) {
    ++arrival.receipt.stuck;
  } else if (state) {
    ++arrival.receipt.waiting;
    arrival.pending.add(first.id, transaction.type->queue);
  }
}

// Gives zero if it has become an item.
LogPosition Posting::postOrQueue(Commit& commit, Arrival& arrival, const Transaction& transaction,
                                 const Booking& entry) {
  const std::string& queue = arrival.type->queue;
  if (arrival.program->kind != ProgramKind::sql || transaction.lines > most_lines_at_once ||
      !queueing_.queues.mayWorkAtOnce(commit, *arrival.monitor, transaction.order_key) ||
      Steady::now() > arrival.deadline) {
    Item item = Item::of(entry, kind, queue);
    queueing_.queues.add(commit, item, transaction.order_key);
    ++arrival.receipt.waiting;
    arrival.pending.add(entry.id, queue);
    return {};
  }
  arrival.deadline += patience_a_line * entry.lines;
  const auto post = [&] {
    runLines(scriptOf(*arrival.type), *arrival.batch, transaction, entry, {});
  };
  if (auto failure = sandbox_.attempt(
          commit, {entry.id, arrival.program->timeout, Sandbox::Terms::Mode::early},
          std::cref(post))) {
    Item item = Item::of(entry, kind, queue);
    queueing_.queues.addRefused(commit, item, transaction.order_key, std::move(*failure));
    ++arrival.receipt.stuck;
    return {};
  }
  const LogPosition position = sandbox_.record(commit, LogEntryKind::posted, entry);
  books_.totals.finish(commit, entry, Column::posted, position);
  queueing_.queues.passThrough(*arrival.monitor);
  ++arrival.receipt.posted;
  return position;
}

Script& Posting::scriptOf(const TypeDefinition& type) {
  return sandbox_.script(&type, *findNamed(catalog_.current()->programs, type.program), [&] {
    Vocabulary vocabulary{{built_ins.begin(), built_ins.end()}};
    for (const FieldDefinition& field : type.fields) {
      vocabulary.names.push_back(':' + field.name);
    }
    return vocabulary;
  });
}

void Posting::runLines(Script& script, const Batch& batch, const Transaction& transaction,
                       const Booking& entry, std::string_view result) {
  values_.resize(built_ins.size() + transaction.type->fields.size());
  std::ranges::copy(std::array{toValue(entry.key), toValue(entry.type), toValue(entry.date),
                               toValue(entry.origin), toValue(entry.id)},
                    values_.begin() + 1);
  Arena result_text;
  script.appendResult(result, values_, result_text);
  for (std::size_t line = 0; line < transaction.lines; ++line) {
    values_.front() = toValue(line + 1);
    std::ranges::copy(batch.line(transaction, line), values_.begin() + built_ins.size());
    script.run(values_);
  }
}

const ProgramDefinition* Posting::programOf(const Item& item) const {
  const TypeDefinition* type = findNamed(catalog_.current()->types, item.type);
  return type == nullptr ? nullptr : findNamed(catalog_.current()->programs, type->program);
}

Call Posting::callFor(const Item& item) const {
  std::string input = fmt::format(R"({{"id":{},"type":)", number(item.id));
  appendJsonString(input, item.type);
  appendJsonString(input.append(R"(,"key":)"), item.key);
  appendJsonString(input.append(R"(,"origin":)"), item.origin);
  appendJsonString(input.append(R"(,"date":)"), item.date.text());
  if (item.lane && !item.lane->empty()) {
    appendJsonString(input.append(R"(,"order_key":)"), *item.lane);
  }
  input.append(R"(,"data":)").append(item.data) += '}';
  return {.param1 = item.key, .param2 = item.type, .input = std::move(input)};
}

void Posting::run(Commit& /*commit*/, const Item& item) {
  if (const ProgramDefinition* program = programOf(item); program != nullptr && !program->script) {
    return;
  }
  if (!reader_ || reader_->batch().definitions != catalog_.current()) {
    reader_.emplace(catalog_.current());
  }
  reader_->clear();
  const TypeDefinition& type = reader_->typeNamed(item.type);
  readData(*reader_, type, {item.key}, item.data, BatchBuilder::Purpose::posting);
  runLines(scriptOf(type), reader_->batch(), reader_->batch().transactions.front(), item.booking(),
           item.result ? std::string_view(*item.result) : "");
}

void Posting::close(Commit& commit, const Item& item, Column column, LogPosition position) {
  books_.totals.finish(commit, item.booking(), column, position);
  keys_.setPosition(item.id, position);
}

void Posting::finish(Commit& commit, const Item& item) {
  close(commit, item, Column::posted,
        sandbox_.record(commit, LogEntryKind::posted, item.booking()));
}

void Posting::discard(Commit& commit, const Item& item) {
  close(commit, item, Column::discarded,
        books_.log.append(commit, LogEntryKind::discarded, item.booking(), "[]"));
}

void Posting::setStuck(Commit& commit, const Item& item, bool stuck) {
  books_.totals.move(commit, item.booking(), stuck ? Column::waiting : Column::stuck,
                     stuck ? Column::stuck : Column::waiting);
}

}  // namespace daybook
