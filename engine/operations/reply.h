#pragma once

#include <memory>

#include "engine/protocol/wire.h"

namespace daybook {

// A request that awaits its answer. Any thread may answer it, once.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual const protocol::Caller& caller() const = 0;
  virtual void answer(std::string_view json) = 0;
  virtual void refuse(const Error& error) = 0;
  // Before answering: keeps `thing` alive until the caller hangs up.
  virtual void keepWhileConnected(std::shared_ptr<void> thing) = 0;
  // The caller's network address; empty on the site's socket.
  virtual std::string_view address() const { return {}; }
  // For an operation that is open to all, before answering: the caller has proved who it is in
  // another way, so its connection is not dropped to make room for strangers.
  virtual void vouch() {}
};

template <class Response>
class Reply {
 public:
  explicit Reply(std::shared_ptr<Exchange> exchange) : exchange_(std::move(exchange)) {}

  const protocol::Caller& caller() const { return exchange_->caller(); }
  const std::shared_ptr<Exchange>& shared() const { return exchange_; }

  void operator()(const Response& response) const { exchange_->answer(protocol::toJson(response)); }
  void refuse(const Error& error) const { exchange_->refuse(error); }
  // Runs `work`, and refuses with whatever it throws.
  template <class Work>
  void guard(const Work& work) const {
    try {
      work();
    } catch (const std::exception&) {
      refuse(currentError());
    }
  }

 private:
  std::shared_ptr<Exchange> exchange_;
};

// A Command::done for a command whose success is answered by one of its effects.
template <class Response>
auto refuseOnError(const Reply<Response>& reply) {
  return [reply](const std::optional<Error>& error) {
    if (error) {
      reply.refuse(*error);
    }
  };
}

}  // namespace daybook
