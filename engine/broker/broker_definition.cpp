#include "engine/broker/broker_definition.h"

#include <QUrl>

#include "engine/polling/link_definition.h"
#include "engine/values/text.h"

namespace daybook::broker {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t address_bytes = 255;

bool isThisMachine(const QString& host) {
  return host == u"localhost" || host == u"127.0.0.1" || host == u"::1";
}

void checkAddress(const Section& section, std::string_view key, std::string_view address) {
  if (address.empty() || address.size() > address_bytes || hasControlCharacter(address)) {
    section.problem(key, "must be an address such as /queue/sales, of 255 bytes at most");
  }
}

void readUrl(const Section& section, BrokerDefinition& broker) {
  const std::string given = section.requiredText("url");
  const bool clear_password = section.flag("clear_password").value_or(false);
  const QUrl url(QString::fromStdString(given), QUrl::StrictMode);
  const bool tls = url.scheme() == u"amqps";
  if (given.empty()) {
    return;
  }
  if (!url.isValid() || url.host().isEmpty() || (!tls && url.scheme() != u"amqp") ||
      url.path().size() > 1 || url.hasQuery() || url.hasFragment()) {
    section.problem("url", "must be amqps://HOST[:PORT], or amqp://HOST[:PORT] for no TLS");
  } else if (!url.userInfo().isEmpty()) {
    section.problem("url", "must not hold a user or password; give user and secret_file");
  } else if (!tls && !broker.ca_file.empty()) {
    section.problem("ca_file", "is for TLS, so the url must start with amqps://");
  } else if (!tls && !broker.user.empty() && !isThisMachine(url.host()) && !clear_password) {
    section.problem("url",
                    "the password would cross the network unencrypted; use amqps://, or set "
                    "clear_password = true if the network is private");
  }
  QUrl whole = url.adjusted(QUrl::RemovePath);
  whole.setPort(url.port(tls ? 5671 : 5672));
  broker.url = whole.toEncoded().toStdString();
}

BrokerDefinition readBroker(const Section& section, const SiteDefinition& site) {
  BrokerDefinition broker{
      .name = section.name(),
      .user = section.text("user").value_or(""),
      .secret_file = section.text("secret_file").value_or(""),
      .ca_file = section.text("ca_file").value_or(""),
      .heartbeat = section.duration("heartbeat").value_or(10s),
      .reply_address =
          section.text("reply_address").value_or(fmt::format("/queue/daybook.{}.replies", site.id)),
      .link_prefix = section.text("link_prefix").value_or("/queue/daybook."),
      .alarm_after = section.duration("alarm_after").value_or(1min)};
  readUrl(section, broker);
  checkAddress(section, "reply_address", broker.reply_address);
  checkAddress(section, "link_prefix", broker.link_prefix);
  if (broker.user.empty() != broker.secret_file.empty()) {
    section.problem(broker.user.empty() ? "secret_file" : "user",
                    "user and secret_file go together; the file holds the password");
  }
  // RabbitMQ counts in whole seconds, and takes 0 for none.
  if (broker.heartbeat < 1s || broker.heartbeat > 1h) {
    section.problem("heartbeat", "must be from 1s to 1h");
  }
  return broker;
}

// Two readers of one queue would each get some of the other's messages.
void checkUnread(const Section& section, const IntakeDefinition& intake,
                 const BrokerDefinitions& earlier) {
  const BrokerDefinition* broker = findNamed(earlier.brokers, intake.broker);
  if (broker != nullptr && broker->reply_address == intake.address) {
    section.problem("address", "is where this site's replies come");
  }
  for (const IntakeDefinition& other : earlier.intakes) {
    if (other.broker == intake.broker && other.address == intake.address) {
      section.problem("address", fmt::format("the intake {} reads it already", other.name));
    }
  }
}

void readIntake(const Section& section, Definitions& definitions, BrokerDefinitions& all) {
  IntakeDefinition intake{section.name(), reference(section, "broker", all.brokers, "broker"),
                          section.requiredText("address")};
  if (section.has("type")) {
    intake.type = reference(section, "type", definitions.types, "type");
  }
  if (!intake.address.empty()) {
    checkAddress(section, "address", intake.address);
  }
  checkUnread(section, intake, all);
  if (findNamed(definitions.queues, intake.queue()) == nullptr) {
    definitions.queues.push_back({.name = intake.queue(), .place = section.place()});
  }
  all.intakes.push_back(std::move(intake));
}

}  // namespace

void readBrokers(const Section& root, Definitions& definitions) {
  BrokerDefinitions all;
  for (const Section& section : root.namedTables("broker")) {
    all.brokers.push_back(readBroker(section, definitions.site));
  }
  for (const ProgramDefinition& program : definitions.programs) {
    if (program.kind == ProgramKind::amqp && !program.broker.empty() && !program.address.empty()) {
      const Section section = root.table("program").table(program.name);
      reference(section, "broker", all.brokers, "broker");
      checkAddress(section, "address", program.address);
    }
  }
  for (const polling::LinkDefinition& link : definitions.part<polling::PollingDefinition>().links) {
    if (link.carrier == polling::CarrierKind::broker && !link.address.empty()) {
      reference(root.table("link").table(link.name), "broker", all.brokers, "broker");
    }
  }
  const Section intakes = root.table("intake");
  for (const std::string& name : intakes.keys()) {
    if (const Section section = intakes.table(name); section.has("broker")) {
      readIntake(section, definitions, all);
    }
  }
  definitions.setPart(std::move(all));
}

}  // namespace daybook::broker
