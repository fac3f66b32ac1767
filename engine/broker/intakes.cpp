#include "engine/broker/intakes.h"

#include <spdlog/spdlog.h>

namespace daybook::broker {
namespace {

using namespace std::chrono_literals;

// While messages stream in, this much of them shares a commit. One that comes alone does not wait.
constexpr auto gathering = 10ms;
constexpr auto intake_slice = 20ms;

}  // namespace

// One commit is under way at most, so messages are accepted in the broker's order.
class Intakes::Reader : public std::enable_shared_from_this<Reader> {
 public:
  Reader(Intakes& parts, IntakeDefinition intake, Connection& connection)
      : parts_(parts), intake_(std::move(intake)), connection_(connection) {}

  void take(Incoming incoming) {
    const std::lock_guard lock(mutex_);
    arrived_.push_back(std::move(incoming));
    if (!std::exchange(busy_, true)) {
      parts_.store_.background.post([self = shared_from_this()] { self->readArrived(); });
    }
  }

 private:
  struct Message {
    Incoming incoming;
    Batch batch;
    std::optional<std::string> problem;
  };

  void readArrived() {
    std::unique_lock lock(mutex_);
    std::vector<Incoming> arrived = std::exchange(arrived_, {});
    busy_ = !arrived.empty();
    pause_.reset();
    lock.unlock();
    if (arrived.empty()) {
      return;
    }
    messages_.clear();
    BatchBuilder builder(parts_.catalog_.published());
    for (Incoming& incoming : arrived) {
      Message& message = messages_.emplace_back(Message{std::move(incoming)});
      try {
        if (!message.incoming.is_text_or_binary) {
          fail(ErrorCode::invalid, "its body must be JSON, as text or as binary");
        }
        message.batch = readMessage(builder, intake_, message.incoming.body);
      } catch (const Error& error) {
        message.problem = error.what();
      }
    }
    next_ = 0;
    commitUpTo(messages_.size());
  }

  void commitUpTo(std::size_t end) {
    const auto self = shared_from_this();
    parts_.store_.writer.persist(
        {.run = [self, end](Commit& commit) { self->store(commit, end); },
         .done = [self](const std::optional<Error>& error) { self->committed(error); },
         .actor = "intake " + intake_.name});
  }

  void store(Commit& commit, std::size_t end) {
    const auto deadline = std::chrono::steady_clock::now() + intake_slice;
    const std::string queue = intake_.queue();
    reached_ = next_;
    removed_ = findNamed(parts_.catalog_.current()->queues, queue) == nullptr;
    if (removed_) {
      return;
    }
    Monitor& monitor = parts_.monitors_.named(queue);
    do {
      if (const Message& message = messages_[reached_]; message.problem) {
        parts_.invalid_.add(commit, intake_, message.incoming, *message.problem);
      } else {
        parts_.posting_.accept(commit, message.batch);
        parts_.queues_.passThrough(monitor);
      }
    } while (++reached_ < end && std::chrono::steady_clock::now() < deadline);
  }

  void committed(const std::optional<Error>& error) {
    // What is not accepted stays with the broker.
    if (removed_) {
      return;
    }
    if (error) {
      setAside(*error);
      return;
    }
    std::vector<Receipt> receipts;
    for (; next_ < reached_; ++next_) {
      receipts.push_back(messages_[next_].incoming.receipt);
    }
    connection_.accept(receipts);
    if (next_ < messages_.size()) {
      commitUpTo(messages_.size());
      return;
    }
    const bool streaming = messages_.size() > 1;
    messages_.clear();
    after(streaming ? gathering : 0ms, &Reader::readArrived);
  }

  // Only the store could tell that a message is wrong, as when its key has other values. Those
  // before it commit with it, so that many such cost no more than once each.
  void setAside(const Error& error) {
    if (reached_ < messages_.size() && !messages_[reached_].problem &&
        error.code() != ErrorCode::internal) {
      messages_[reached_].problem = error.what();
      commitUpTo(reached_ + 1);
      return;
    }
    spdlog::error("the intake {} could not store its messages: {}", intake_.name, error.what());
    after(5s, &Reader::tryAgain);
  }

  void tryAgain() { commitUpTo(messages_.size()); }

  void after(Duration wait, void (Reader::*step)()) {
    const std::lock_guard lock(mutex_);
    pause_ = parts_.store_.background.after(wait, [weak = weak_from_this(), step] {
      if (const auto self = weak.lock()) {
        ((*self).*step)();
      }
    });
  }

  Intakes& parts_;
  const IntakeDefinition intake_;
  Connection& connection_;

  std::mutex mutex_;
  std::vector<Incoming> arrived_;
  bool busy_ = false;
  EventLoop::Timer pause_;

  // For whichever step is under way. Those before `next_` are on disk.
  std::vector<Message> messages_;
  std::size_t next_ = 0;
  std::size_t reached_ = 0;
  bool removed_ = false;
};

Intakes::Intakes(Store& store, Catalog& catalog, Books& books, Queueing& queueing, Posting& posting,
                 Brokers& brokers, bool resident)
    : store_(store),
      catalog_(catalog),
      monitors_(queueing.monitors),
      queues_(queueing.queues),
      posting_(posting),
      brokers_(brokers),
      invalid_(catalog, books, queueing.queues, posting),
      resident_(resident) {
  books.conditions.push_back(this);
  store.writer.join(*this);
}

void Intakes::publish() {
  if (defined_ != catalog_.current()) {
    defined_ = catalog_.current();
    std::vector<Slot> before = std::exchange(slots_, {});
    for (const IntakeDefinition& intake : defined_->part<BrokerDefinitions>().intakes) {
      Slot& slot = slots_.emplace_back(Slot{intake, intake.queue(), brokers_.find(intake.broker)});
      const auto same = std::ranges::find(before, intake, &Slot::intake);
      if (same != before.end() && same->connection == slot.connection) {
        slot.subscription = std::exchange(same->subscription, {});
      }
    }
    for (const Slot& old : before) {
      if (old.subscription) {
        old.connection->unsubscribe(old.subscription);
      }
    }
  }
  for (Slot& slot : slots_) {
    const bool wanted = resident_ && slot.connection && monitors_.enabled() &&
                        monitors_.named(slot.queue).switch_state == Switch::on;
    if (wanted && !slot.subscription) {
      slot.subscription = std::make_shared<Subscription>(
          slot.intake.address,
          std::bind_front(&Reader::take,
                          std::make_shared<Reader>(*this, slot.intake, *slot.connection)));
      slot.connection->subscribe(slot.subscription);
    } else if (!wanted && slot.subscription) {
      slot.connection->unsubscribe(std::exchange(slot.subscription, {}));
    }
  }
}

// Sales that wait at the broker, or lie in an invalid message, would be missing from the day.
std::vector<Finding> Intakes::stopsClose(Database& db, const Definitions& definitions,
                                         Date /*day*/) const {
  std::vector<Finding> found;
  for (const IntakeDefinition& intake : definitions.part<BrokerDefinitions>().intakes) {
    const std::optional<Monitor> monitor =
        readMonitor(db, *findNamed(definitions.queues, intake.queue()));
    const std::shared_ptr<Connection> connection = brokers_.find(intake.broker);
    if (monitor && monitor->unfinished() > 0) {
      found.push_back({"stuck", intake.queue(),
                       fmt::format("The intake {} has {}.", intake.name,
                                   counted(monitor->unfinished(), "invalid message"))});
    }
    if (monitor && monitor->switch_state != Switch::on) {
      found.push_back({"monitor", intake.queue(),
                       fmt::format("The intake {} is not being read.", intake.name)});
    } else if (connection && connection->status().trouble) {
      found.push_back({"broker", intake.broker,
                       fmt::format("The intake {} may have unread messages, because {}.",
                                   intake.name, describeTrouble(connection->status()))});
    }
  }
  return found;
}

}  // namespace daybook::broker
