#include "tests/broker/rabbit.h"

#include <netinet/in.h>
#include <sys/socket.h>

#include <csignal>

#include "engine/values/descriptor.h"

namespace daybook::test {

int unusedPort() {
  const Descriptor probe(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (::bind(probe.get(), generic, size) != 0 || ::getsockname(probe.get(), generic, &size) != 0) {
    throw std::runtime_error("there is no free port");
  }
  return ntohs(address.sin_port);
}

void Rabbit::start() {
  // Only its clients need the same ports as before.
  QStringList arguments{QString::fromStdString(folder_.path().string())};
  for (std::size_t index = 0; index < ports_.size(); ++index) {
    ports_[index] = index < 2 && ports_[index] != 0 ? ports_[index] : unusedPort();
    arguments << QString::number(ports_[index]);
  }
  server_ =
      std::make_unique<Program>(Launch{sourceFolder() + "/tests/broker/rabbit.sh", arguments});
  while (!server_->readLine().contains("completed with")) {
  }
}

void Rabbit::signal(int number) const {
  if (server_ && server_->pid() > 0) {
    ::kill(static_cast<pid_t>(server_->pid()), number);
  }
}

std::string Rabbit::section(const std::string& more) const {
  return fmt::format("[broker.main]\nurl = \"{}\"\n{}\n", url(), more);
}

Launch Rabbit::peerCommand(const QStringList& arguments) const {
  return {"/usr/bin/python3",
          QStringList{sourceFolder() + "/tests/broker/peer.py", QString::fromStdString(url())} +
              arguments};
}

void Rabbit::send(const QString& address, const QList<QJsonObject>& messages) const {
  Launch launch = peerCommand({address, "send"});
  for (const QJsonObject& message : messages) {
    *launch.input += QJsonDocument(message).toJson(QJsonDocument::Compact) + '\n';
  }
  runProgram(launch).succeeded();
}

QJsonArray Rabbit::take(const QString& address, int count) const {
  const QString lines =
      runProgram(peerCommand({address, "take", QString::number(count)})).succeeded().out;
  return QJsonDocument::fromJson('[' + lines.trimmed().replace('\n', ',').toUtf8() + ']').array();
}

std::unique_ptr<Program> Rabbit::peer(const QString& address, const QString& role,
                                      const QString& argument) const {
  auto started = std::make_unique<Program>(peerCommand({address, role, argument}));
  if (started->readLine() != "ready") {
    throw std::runtime_error("the peer did not start");
  }
  return started;
}

QJsonObject nextRequest(Program& peer) {
  return QJsonDocument::fromJson(peer.readLine().toUtf8()).object();
}

QJsonObject bodyOf(const QJsonValue& message) {
  return QJsonDocument::fromJson(message["body"].toString().toUtf8()).object();
}

Ended BrokerSite::apply(const Shop& shop) const {
  write("points.sql", "UPDATE item SET on_hand = on_hand + @points WHERE code = :item;");
  for (const auto& [name, text] : shop.files()) {
    write(QString::fromStdString(name), QByteArray::fromStdString(text));
  }
  return run({"apply"});
}

void BrokerSite::submit(const std::string& json) const {
  run({"submit", "-"}, QByteArray::fromStdString(json)).succeeded();
}

QJsonValue BrokerSite::queue(const QString& name) const {
  const QJsonArray queues = ask({"status"})["queues"].toArray();
  for (const auto& each : queues) {
    if (each.toObject().value("name") == name) {
      return each;
    }
  }
  throw std::runtime_error("there is no queue " + name.toStdString());
}

std::string throughWorkers(const std::string& address, const std::string& more) {
  return fmt::format("broker = 'main'\naddress = '{}'\nreply = true\nthen = 'points.sql'\n{}",
                     address, more);
}

}  // namespace daybook::test
