#pragma once

#include <QJsonDocument>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/test_site.h"

namespace daybook::test {

// The machine may be busy, and a broker is slow to start.
inline constexpr int broker_patience_ms = 60'000;
#define EVENTUALLY(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, broker_patience_ms)

// A port on loopback that nothing listens on.
int unusedPort();

// A real RabbitMQ, and Python programs on its other side.
class Rabbit {
 public:
  Rabbit() { start(); }

  // Returns once it takes connections. It keeps its ports and its messages.
  void start();
  void kill() { server_.reset(); }
  void signal(int number) const;

  std::string url() const { return "amqp://127.0.0.1:" + std::to_string(ports_[0]); }
  int tlsPort() const { return ports_[1]; }
  // For "localhost".
  std::string certificate() const { return folder_.read("cert.pem"); }
  // [broker.main], with any further keys.
  std::string section(const std::string& more = {}) const;

  // These run peer.py, which says what they take.
  void send(const QString& address, const QList<QJsonObject>& messages) const;
  QJsonArray take(const QString& address, int count) const;
  // Returns once it is listening.
  std::unique_ptr<Program> peer(const QString& address, const QString& role,
                                const QString& argument) const;

 private:
  Launch peerCommand(const QStringList& arguments) const;

  TestFolder folder_;
  std::array<int, 4> ports_{};
  std::unique_ptr<Program> server_;
};

// The next request that a peer has been given.
QJsonObject nextRequest(Program& peer);
// The JSON in a message's body.
QJsonObject bodyOf(const QJsonValue& message);

// The test shop, through daybookctl. Its `then` script, points.sql, adds @points to the item's
// stock, so that a posting which is lost or doubled shows there.
class BrokerSite : public CommandSite {
 public:
  explicit BrokerSite(const Shop& shop) { apply(shop).succeeded(); }

  Ended apply(const Shop& shop) const;
  void submit(const std::string& json) const;
  QJsonValue show(const QString& key) const { return ask({"show", "sale", key}); }
  QJsonValue broker() const { return ask({"broker", "list"})[0]; }
  QJsonValue queue(const QString& name) const;
  QJsonArray stuck() const { return ask({"stuck", "list"}).toArray(); }
  QString onHand() const { return query("SELECT on_hand FROM item WHERE code = 'A'"); }
};

// The keys of a program that posts through the workers at that address.
std::string throughWorkers(const std::string& address, const std::string& more = {});

}  // namespace daybook::test
