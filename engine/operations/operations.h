#pragma once

#include "engine/definitions/catalog.h"
#include "engine/operations/reply.h"
#include "engine/operations/shape.h"
#include "engine/values/money.h"

namespace daybook {

// What a query has to work with.
struct Reading {
  Database& db;
  const Definitions& definitions;
  const protocol::Caller& caller;
  Instant now;
};

// The table of all that the engine can be asked. Each feature adds its operations while the engine
// is being wired; the server checks the route's right before it calls one.
class Operations {
 public:
  enum class Needs { applied_site, nothing };

  struct Entry {
    protocol::Route route;
    Needs needs;
    Signature signature;
    std::function<void(const protocol::Parameters&, std::string&& body, std::shared_ptr<Exchange>)>
        handle;
  };

  Operations(Store& store, Catalog& catalog) : store_(store), catalog_(catalog) {}

  const std::vector<Entry>& entries() const { return entries_; }

  // handler(Operation, Reply<Response>) runs on the loop, so it must not block. It either throws or
  // sees to it that there is a reply.
  template <class Operation, class Handler>
  void serve(Handler handler, Needs needs = Needs::applied_site) {
    entries_.push_back({Operation::route, needs, signatureOf<Operation>(),
                        [handler](const protocol::Parameters& parameters, std::string&& body,
                                  std::shared_ptr<Exchange> exchange) {
                          handler(protocol::decode<Operation>(parameters, std::move(body)),
                                  Reply<typename Operation::Response>(std::move(exchange)));
                        }});
  }

  // query(const Operation&, const Reading&) gives the response, in the background.
  template <class Operation, class Query>
  void read(Query query) {
    serve<Operation>([this, query](Operation operation, auto reply) {
      inSnapshot([query, request = std::move(operation)](
                     const Reading& reading) { return protocol::toJson(query(request, reading)); },
                 reply.shared());
    });
  }

  // change(const Operation&, Commit&) gives the response, which is sent once that is on disk.
  template <class Operation, class Change>
  void write(Change change, Command::Mode mode = Command::Mode::shared) {
    serve<Operation>([this, change, mode](Operation operation, auto reply) {
      inCommit([change, request = std::move(operation)](
                   Commit& commit) { return protocol::toJson(change(request, commit)); },
               reply.shared(), mode);
    });
  }

  // What the two above are made of. The work gives the answer's JSON. A commit's actor is by
  // default the caller.
  void inSnapshot(std::function<std::string(const Reading&)> work,
                  std::shared_ptr<Exchange> exchange);
  void inCommit(std::function<std::string(Commit&)> work, std::shared_ptr<Exchange> exchange,
                Command::Mode mode, std::optional<std::string> actor = std::nullopt);

 private:
  Store& store_;
  Catalog& catalog_;
  std::vector<Entry> entries_;
};

inline protocol::Amount amountOf(MoneySum minor, const Definitions& definitions) {
  return {formatMoney(minor, definitions.site.money_decimals)};
}

// The limit that a request for a list gave, checked.
std::int64_t pageSize(std::int64_t limit);

}  // namespace daybook
