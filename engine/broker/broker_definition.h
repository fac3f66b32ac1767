#pragma once

#include "engine/definitions/definitions.h"

namespace daybook::broker {

struct BrokerDefinition {
  std::string name;
  std::string url;
  // With none, SASL ANONYMOUS.
  std::string user;
  // Paths from the site's folder; empty if not given.
  std::string secret_file;
  std::string ca_file;
  Duration heartbeat{};
  std::string reply_address;
  // A link's packets go to this, followed by FROM@TO.
  std::string link_prefix;
  // How long an outage lasts before it is an alarm.
  Duration alarm_after{};

  bool usesTls() const { return url.starts_with("amqps://"); }
  bool operator==(const BrokerDefinition&) const = default;
};

struct IntakeDefinition {
  std::string name;
  std::string broker;
  std::string address;
  // For transactions that name none.
  std::optional<std::string> type;

  // Its monitor starts and stops the reading, and its queue holds the messages that are invalid.
  std::string queue() const { return "intake." + name; }
  bool operator==(const IntakeDefinition&) const = default;
};

// A part of the Definitions.
struct BrokerDefinitions {
  std::vector<BrokerDefinition> brokers;
  std::vector<IntakeDefinition> intakes;
};

// A SectionReader, for each [broker.NAME] and whatever names one.
void readBrokers(const Section& root, Definitions& definitions);

}  // namespace daybook::broker
