#include "engine/broker/requests.h"

#include <spdlog/spdlog.h>

#include "engine/books/journal.h"
#include "engine/programs/call_results.h"

namespace daybook::broker {
namespace {

bool awaitsReplies(const Definitions& definitions, std::string_view broker) {
  const auto& targets = definitions.part<DayDefinition>().targets;
  return std::ranges::any_of(definitions.programs, [&](const ProgramDefinition& program) {
    return program.broker == broker &&
           (program.reply ||
            std::ranges::count(targets, program.name, &TargetDefinition::program) > 0);
  });
}

CallResult notSent(std::string why) {
  return {.ending = Ending::passing, .message = std::move(why), .outage = true};
}

}  // namespace

struct Requests::Run {
  std::size_t index() const { return results.size(); }
  // Whether that call is still the one in hand.
  bool isAt(std::size_t call) const { return done && call == index(); }
  const Call& call() const { return calls[index()]; }
  bool isForItem() const {
    return call().awaiting == Awaiting::as_defined || call().awaiting == Awaiting::earlier_reply;
  }
  bool awaitsReply() const {
    return isForItem() ? program->reply : call().awaiting == Awaiting::prompt_reply;
  }
  Duration timeout() const { return timeoutOf(call(), *program); }

  std::shared_ptr<const ProgramDefinition> program;
  std::vector<Call> calls;
  // Empty once the run is over.
  OutsideProgram::OnResults done;
  std::vector<CallResult> results;
  // Of the call in hand.
  std::chrono::steady_clock::time_point began;
  std::shared_ptr<Sending> sending;
  EventLoop::Timer timer;
};

Requests::Requests(Store& store, Catalog& catalog, Brokers& brokers, Calls& calls, Closing& closing)
    : store_(store), catalog_(catalog), brokers_(brokers), calls_(calls), closing_(closing) {
  store.writer.join(*this);
}

OutsideProgram::Stop Requests::run(std::shared_ptr<const ProgramDefinition> program,
                                   std::vector<Call> calls, OutsideProgram::OnResults done) {
  const auto run = std::make_shared<Run>(std::move(program), std::move(calls), std::move(done));
  const std::lock_guard lock(mutex_);
  callNext(run);
  return [this, weak = std::weak_ptr(run)] {
    const std::lock_guard stopping(mutex_);
    if (const RunPointer unfinished = weak.lock()) {
      giveUp(unfinished, unfinished->index(), notSent("it was stopped before it was sent"),
             "it was stopped after its message had left");
    }
  };
}

void Requests::callNext(const RunPointer& run) {
  const Call& call = run->call();
  const std::size_t index = run->index();
  run->began = std::chrono::steady_clock::now();
  runs_.emplace(call.idempotency_key, run);
  setTimer(run, run->timeout());
  if (call.awaiting == Awaiting::earlier_reply) {
    return;
  }
  const std::shared_ptr<Connection> connection = brokers_.find(run->program->broker);
  if (!connection || stopped_) {
    end(run, index, notSent(stopped_ ? "the engine is stopping" : "its broker has been removed"));
    return;
  }
  const bool wants_reply = run->program->reply || !run->isForItem();
  const auto sending = std::make_shared<Sending>(
      Outgoing{.address = run->program->address,
               .id = call.idempotency_key,
               .reply_to = wants_reply ? connection->definition().reply_address : "",
               .content_type = call.content_type,
               .body = call.input,
               .properties = {{"param1", call.param1}, {"param2", call.param2}}},
      [this, weak = std::weak_ptr(run), index](Fate fate, const std::string& why) {
        if (const RunPointer unfinished = weak.lock()) {
          sent(unfinished, index, fate, why);
        }
      });
  run->sending = sending;
  connection->send(sending);
}

void Requests::sent(const RunPointer& run, std::size_t index, Fate fate, const std::string& why) {
  const std::lock_guard lock(mutex_);
  if (!run->isAt(index)) {
    return;
  }
  const std::string& broker = run->program->broker;
  const std::string message = fmt::format("the broker {}: {}", broker, why);
  switch (fate) {
    case Fate::accepted:
      if (!run->awaitsReply()) {
        end(run, index, {.ending = run->isForItem() ? Ending::succeeded : Ending::deferred});
      }
      break;
    case Fate::rejected:
      end(run, index, {.ending = Ending::refused, .message = message});
      break;
    case Fate::released:
      end(run, index, {.ending = Ending::passing, .message = message});
      break;
    case Fate::bad_address:
      end(run, index, {.ending = Ending::cannot_start, .message = message});
      break;
    case Fate::unsent:
      end(run, index, notSent(fmt::format("the broker {} is out of reach: {}", broker, why)));
      break;
    case Fate::lost:
      // If the message did arrive, its reply will say so.
      if (!run->awaitsReply() || run->call().repeatable) {
        end(run, index,
            {.message = fmt::format("the broker {} was lost while the message was on its way: {}",
                                    broker, why),
             .outage = true});
      }
      break;
  }
}

void Requests::setTimer(const RunPointer& run, Duration wait) {
  run->timer = store_.loop.after(wait, [this, weak = std::weak_ptr(run), index = run->index()] {
    if (const RunPointer unfinished = weak.lock()) {
      timeUp(unfinished, index);
    }
  });
}

void Requests::timeUp(const RunPointer& run, std::size_t index) {
  const std::lock_guard lock(mutex_);
  if (!run->isAt(index)) {
    return;
  }
  // No reply can come in an outage, so an item's time starts again after one.
  if (const auto listener = listeners_.find(run->program->broker);
      run->isForItem() && run->awaitsReply() && listener != listeners_.end()) {
    const auto& [connection, subscription] = listener->second;
    if (const Duration heard = connection->timeAttached(*subscription); heard < run->timeout()) {
      setTimer(run, run->timeout() - heard);
      return;
    }
  }
  const std::string not_taken = fmt::format("the broker {} did not take the message within {}",
                                            run->program->broker, describeDuration(run->timeout()));
  giveUp(
      run, index, notSent(not_taken),
      run->awaitsReply() ? "no reply came within " + describeDuration(run->timeout()) : not_taken);
}

void Requests::giveUp(const RunPointer& run, std::size_t index, CallResult unsent,
                      std::string unknown) {
  const bool withdrawn = run->sending && run->sending->claim();
  end(run, index, withdrawn ? std::move(unsent) : CallResult{.message = std::move(unknown)});
}

void Requests::end(const RunPointer& run, std::size_t index, CallResult result) {
  if (!run->isAt(index)) {
    return;
  }
  const auto [first, last] = runs_.equal_range(run->call().idempotency_key);
  runs_.erase(std::find_if(first, last, [&](const auto& each) { return each.second == run; }));
  // A reply to an earlier message under this id makes this one needless.
  if (const std::shared_ptr<Sending> sending = std::exchange(run->sending, {})) {
    sending->claim();
  }
  run->timer.reset();
  result.took =
      std::chrono::ceil<std::chrono::microseconds>(std::chrono::steady_clock::now() - run->began);
  run->results.push_back(storable(std::move(result)));
  if (run->results.back().ending == Ending::succeeded && run->index() < run->calls.size()) {
    callNext(run);
  } else {
    deliver(store_.loop, std::exchange(run->done, {}), std::move(run->results));
  }
}

std::int64_t Requests::awaited(std::string_view broker) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::count_if(runs_, [&](const auto& each) {
    return each.second->program->broker == broker && each.second->awaitsReply();
  });
}

void Requests::stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  while (!runs_.empty()) {
    const RunPointer run = runs_.begin()->second;
    end(run, run->index(),
        {.ending = run->isForItem() && run->awaitsReply() ? Ending::deferred : Ending::unknown,
         .message = "the engine stopped before a reply came"});
  }
}

void Requests::hear(Connection& connection, const Incoming& incoming) {
  const auto reply = std::make_shared<const WorkerReply>(incoming);
  store_.writer.persist(
      {.run =
           [this, reply, id = incoming.correlation_id](Commit& commit) {
             const Match match = record(commit, id, *reply);
             commit.whenDurable([this, reply, id, match] { wake(id, match, *reply); });
           },
       .done =
           [&connection, receipt = incoming.receipt](const std::optional<Error>& error) {
             if (error) {
               spdlog::warn("a reply through the broker {} was refused: {}",
                            connection.definition().name, error->what());
             }
             connection.accept({receipt});
           },
       .actor = "broker " + connection.definition().name});
}

Requests::Match Requests::record(Commit& commit, const std::string& id, const WorkerReply& reply) {
  const auto last_run =
      commit.db().value<std::int64_t>("SELECT run FROM daybook_targets WHERE message_id = ?", id);
  if (!last_run) {
    return calls_.answer(commit, id, reply.result()) ? Match::settled : Match::none;
  }
  if (!reply.code) {
    journal(commit, "could not read a reply to", "message " + id, reply.result().message);
    return Match::none;
  }
  const protocol::ReplyToDay answer{id, reply.run.value_or(*last_run), reply.code, reply.message};
  return closing_.reply(commit, answer, reply.body).counted ? Match::settled : Match::ignored;
}

// What the store knows nothing of is the answer to a query, or else came too late to matter.
void Requests::wake(const std::string& id, Match match, const WorkerReply& reply) {
  const std::lock_guard lock(mutex_);
  const auto found = runs_.find(id);
  if (found == runs_.end()) {
    if (match == Match::none) {
      spdlog::info("nothing waits for the reply to {}", cited(id));
    }
    return;
  }
  if (const RunPointer run = found->second; match != Match::ignored) {
    end(run, run->index(),
        match == Match::settled ? CallResult{.ending = Ending::deferred} : reply.result());
  }
}

void Requests::publish() {
  if (defined_ == catalog_.current()) {
    return;
  }
  defined_ = catalog_.current();
  const std::lock_guard lock(mutex_);
  std::erase_if(listeners_, [this](const auto& each) {
    return each.second.connection != brokers_.find(each.first);
  });
  for (const BrokerDefinition& broker : defined_->part<BrokerDefinitions>().brokers) {
    const std::shared_ptr<Connection> connection = brokers_.find(broker.name);
    if (connection && !listeners_.contains(broker.name) && awaitsReplies(*defined_, broker.name)) {
      const auto subscription = std::make_shared<Subscription>(
          broker.reply_address,
          [this, &from = *connection](const Incoming& incoming) { hear(from, incoming); });
      listeners_[broker.name] = {connection, subscription};
      connection->subscribe(subscription);
    }
  }
}

}  // namespace daybook::broker
