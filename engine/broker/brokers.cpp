#include "engine/broker/brokers.h"

namespace daybook::broker {

using protocol::BrokerState;

std::string describeTrouble(const protocol::BrokerStatus& status) {
  return fmt::format("the broker {} {}: {}", status.name,
                     status.state == BrokerState::down ? "is out of reach" : "refuses an address",
                     status.trouble.value_or(""));
}

Brokers::Brokers(Store& store, Catalog& catalog, Books& books, Queueing& queueing)
    : store_(store), catalog_(catalog), queueing_(queueing) {
  catalog.addReader(readBrokers);
  books.conditions.push_back(this);
  store.writer.join(*this);
}

std::shared_ptr<Connection> Brokers::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(
      connections_, [&](const auto& connection) { return connection->definition().name == name; });
  return found == connections_.end() ? nullptr : *found;
}

std::vector<protocol::BrokerStatus> Brokers::statuses() const {
  const std::lock_guard lock(mutex_);
  std::vector<protocol::BrokerStatus> all;
  all.reserve(connections_.size());
  for (const std::shared_ptr<Connection>& connection : connections_) {
    all.push_back(connection->status());
  }
  return all;
}

std::optional<Obstacle> Brokers::obstacleAt(std::string_view name) const {
  if (store_.closing) {
    return Obstacle{"the engine is stopping"};
  }
  const std::shared_ptr<Connection> connection = find(name);
  const protocol::BrokerStatus status =
      connection ? connection->status() : protocol::BrokerStatus();
  if (status.state == BrokerState::connected) {
    return std::nullopt;
  }
  return status.state == BrokerState::down
             ? Obstacle{describeTrouble(status)}
             : Obstacle{fmt::format("the broker {} is being connected to", name), true};
}

// The close would cut the day off, and then wait for as long as the outage lasts.
std::vector<Finding> Brokers::stopsClose(Database& db, const Definitions& definitions,
                                         Date day) const {
  std::vector<Finding> found;
  for (const protocol::BrokerStatus& status : statuses()) {
    if (status.state != BrokerState::down) {
      continue;
    }
    std::int64_t waiting = 0;
    for (const TotalsRow& row : readTotals(db, day, day)) {
      const TypeDefinition* type = findNamed(definitions.types, row.type);
      if (type != nullptr &&
          findNamed(definitions.programs, type->program)->broker == status.name) {
        waiting += row.tallies[Column::waiting].count;
      }
    }
    if (waiting > 0) {
      found.push_back({"broker", status.name,
                       fmt::format("{} cannot be posted, because {}.",
                                   counted(waiting, "transaction"), describeTrouble(status))});
    }
  }
  return found;
}

std::vector<Finding> Brokers::alarms(Database& /*db*/, const Definitions& /*definitions*/,
                                     Instant /*now*/) const {
  std::vector<Finding> found;
  for (const protocol::BrokerStatus& status : statuses()) {
    if (status.alarming) {
      found.push_back({"broker", status.name, 'T' + describeTrouble(status).substr(1) + '.'});
    }
  }
  return found;
}

void Brokers::retryMonitors() {
  if (!store_.closing) {
    store_.writer.persist(
        {.run = [this](Commit& /*commit*/) { queueing_.calls.reviewObstacles(); }});
  }
}

void Brokers::define(const std::vector<BrokerDefinition>& brokers) {
  const std::lock_guard lock(mutex_);
  if (stopped_ || (brokers.empty() && connections_.empty())) {
    return;
  }
  std::vector<std::shared_ptr<Connection>> before = std::exchange(connections_, {});
  for (const BrokerDefinition& broker : brokers) {
    const auto same = std::ranges::find(before, broker, &Connection::definition);
    if (same == before.end()) {
      connections_.push_back(
          std::make_shared<Connection>(store_, broker, [this] { retryMonitors(); }));
    } else {
      connections_.push_back(*same);
      before.erase(same);
    }
  }
  for (const std::shared_ptr<Connection>& old : before) {
    old->close();
    retired_.push_back(old);
    store_.background.post([connection = old.get()] { connection->awaitClosed(); });
  }
  retryMonitors();
}

void Brokers::publish() {
  if (defined_ != catalog_.current()) {
    defined_ = catalog_.current();
    define(defined_->part<BrokerDefinitions>().brokers);
    started_ = false;
  }
  if (!started_ && queueing_.monitors.enabled()) {
    started_ = true;
    const std::lock_guard lock(mutex_);
    for (const std::shared_ptr<Connection>& connection : connections_) {
      connection->start();
    }
  }
}

void Brokers::stop() {
  std::unique_lock lock(mutex_);
  stopped_ = true;
  std::vector<std::shared_ptr<Connection>> all = retired_;
  all.insert(all.end(), connections_.begin(), connections_.end());
  lock.unlock();
  std::ranges::for_each(all, &Connection::close);
  std::ranges::for_each(all, &Connection::awaitClosed);
}

}  // namespace daybook::broker
