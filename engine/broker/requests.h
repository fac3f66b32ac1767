#pragma once

#include "engine/broker/brokers.h"
#include "engine/broker/reply.h"
#include "engine/days/closing.h"

namespace daybook::broker {

// The calls of AMQP programs, and their replies. A reply is matched against the store and not
// against the calls in memory, so it counts whichever engine made the call, and however late it is.
// It is accepted at the broker only once that commit is on disk.
class Requests final : public BrokerCaller, public Participant {
 public:
  Requests(Store& store, Catalog& catalog, Brokers& brokers, Calls& calls, Closing& closing);

  OutsideProgram::Stop run(std::shared_ptr<const ProgramDefinition> program,
                           std::vector<Call> calls, OutsideProgram::OnResults done) override;
  std::optional<Obstacle> obstacleTo(const ProgramDefinition& program) const override {
    return brokers_.obstacleAt(program.broker);
  }

  // How many calls through the broker wait for a reply.
  std::int64_t awaited(std::string_view broker) const;
  // Once the connections have closed: ends every wait. Items stay running, for the next engine.
  void stop();

  void reload(Database& /*db*/) override {}
  void publish() override;

 private:
  struct Run;
  using RunPointer = std::shared_ptr<Run>;
  struct Listener {
    std::shared_ptr<Connection> connection;
    std::shared_ptr<Subscription> subscription;
  };
  // What became of a reply in its commit.
  enum class Match { none, ignored, settled };

  void callNext(const RunPointer& run);
  void sent(const RunPointer& run, std::size_t index, Fate fate, const std::string& why);
  void setTimer(const RunPointer& run, Duration wait);
  void timeUp(const RunPointer& run, std::size_t index);
  void giveUp(const RunPointer& run, std::size_t index, CallResult unsent, std::string unknown);
  void end(const RunPointer& run, std::size_t index, CallResult result);

  void hear(Connection& connection, const Incoming& incoming);
  Match record(Commit& commit, const std::string& id, const WorkerReply& reply);
  void wake(const std::string& id, Match match, const WorkerReply& reply);

  Store& store_;
  Catalog& catalog_;
  Brokers& brokers_;
  Calls& calls_;
  Closing& closing_;
  // For the writer.
  std::shared_ptr<const Definitions> defined_;

  // Recursive, because a message can meet its fate within the call that sends it.
  mutable std::recursive_mutex mutex_;
  // By the id of the message in hand.
  std::multimap<std::string, RunPointer, std::less<>> runs_;
  std::map<std::string, Listener, std::less<>> listeners_;
  bool stopped_ = false;
};

}  // namespace daybook::broker
