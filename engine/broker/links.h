#pragma once

#include <proton/connection.hpp>
#include <proton/delivery.hpp>
#include <proton/error_condition.hpp>
#include <proton/message.hpp>
#include <proton/receiver.hpp>
#include <proton/sender.hpp>
#include <proton/session.hpp>
#include <proton/tracker.hpp>

#include <deque>

#include "engine/broker/mailbox.h"
#include "engine/store/store.h"

namespace daybook::broker {

// The senders and receivers of one open connection, for its thread alone. Each has a session of its
// own, because RabbitMQ answers a bad address by ending the session.
class Links {
 public:
  Links(Store& store, std::shared_ptr<Mailbox> mailbox, const proton::connection& connection);

  // False once the mailbox is closing and every message has had its answer.
  bool serveMailbox();
  void sendWaiting(const proton::sender& sender);
  void settled(const proton::tracker& tracker);
  void attached(const proton::receiver& receiver);
  void arrived(const proton::delivery& delivery, const proton::message& message);
  void broke(const proton::link& link);
  void broke(const proton::session& session, const std::string& why);
  // The connection has ended.
  void abandon(const std::string& why);

 private:
  struct Outlet {
    proton::sender sender;
    std::deque<std::shared_ptr<Sending>> waiting;
    std::map<proton::tracker, std::shared_ptr<Sending>> in_flight;
  };
  struct Inlet {
    std::shared_ptr<Subscription> subscription;
    proton::receiver receiver;
    bool attached = false;
    std::map<Receipt, proton::delivery> held;
    // How many messages it last asked for, and the largest since.
    std::size_t granted = 0;
    std::size_t largest = 0;
  };

  void follow(const std::vector<std::shared_ptr<Subscription>>& subscriptions);
  Outlet& outletTo(const std::string& address);
  void flush(Outlet& outlet);
  static void drop(Outlet& outlet, Fate waiting, const std::string& why);
  static void askForMore(Inlet& inlet);
  Inlet* inletOf(const proton::session& session);
  void report(Subscription& subscription, bool is_attached, const std::string& trouble);

  Store& store_;
  const std::shared_ptr<Mailbox> mailbox_;
  proton::connection connection_;
  std::map<std::string, Outlet> outlets_;
  std::vector<Inlet> inlets_;
  // Why each address that could not be read could not.
  std::map<std::string, std::string> refusals_;
  std::int64_t revision_ = -1;
  bool closing_ = false;
  EventLoop::Timer retry_;
};

std::string reasonOf(const proton::error_condition& error);

}  // namespace daybook::broker
