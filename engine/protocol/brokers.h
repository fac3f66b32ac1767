#pragma once

#include "engine/protocol/route.h"

// The message brokers that a site talks to.
namespace daybook::protocol {

// An engine that runs only for a command stays `idle` until it needs the broker.
BOOST_DEFINE_ENUM_CLASS(BrokerState, idle, connecting, connected, down)

struct BrokerStatus {
  std::string name;
  std::string url;
  BrokerState state = BrokerState::idle;
  Instant since;
  // Why it is down, or why one of its addresses cannot be read.
  std::optional<std::string> trouble;
  // Whether that has lasted long enough for an alarm.
  bool alarming = false;
  // Messages since the engine started.
  std::int64_t sent = 0;
  std::int64_t received = 0;
  // Calls that wait for a reply.
  std::int64_t awaited = 0;

  bool operator==(const BrokerStatus&) const = default;
};
BOOST_DESCRIBE_STRUCT(BrokerStatus, (),
                      (name, url, state, since, trouble, alarming, sent, received, awaited))

struct ListBrokers {
  static constexpr Route route{Method::get, "/v1/brokers", Right::view,
                               "List the message brokers, with the state of each connection"};
  using Response = std::vector<BrokerStatus>;
};
BOOST_DESCRIBE_STRUCT(ListBrokers, (), ())

}  // namespace daybook::protocol
