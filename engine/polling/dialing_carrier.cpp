#include "engine/polling/carrier.h"
#include "engine/queues/calls.h"

namespace daybook::polling {
namespace {

using namespace std::chrono_literals;
using Give = Turn::Give;

constexpr Duration answer_time = 60s;
// Sales that come one by one share a packet.
constexpr Duration gathering = 20ms;
// A packet this large is part of a backlog, and the next follows with no pause.
constexpr std::size_t backlog_bytes = 8192;

// Two requests may be open at once. One brings this site's news, and is answered at once. The other
// waits at the peer for the peer's news. So each direction is in order, and neither waits for a
// timer.
class DialingCarrier final : public Carrier {
 public:
  DialingCarrier(Store& store, Links& links, const LinkDefinition& link,
                 std::shared_ptr<OutsideProgram> post)
      : Carrier(store, links, link), post_(std::move(post)) {}

  void poll(Task done) override {
    push({.give = Give::always}, [this, done](bool worked) {
      if (!worked) {
        done();
        return;
      }
      // What the peer sent may have shown that this site has to send again.
      listen({}, 0ms, [this, done](bool /*worked*/) {
        push({.give = Give::news}, [done](bool /*worked*/) { done(); });
      });
    });
  }

  void start() override {
    keepPushing(0, true);
    keepListening(0);
  }

 private:
  using Then = std::function<void(bool worked)>;

  void post(const std::string& packet,
            const std::function<void(std::optional<std::string>)>& then) {
    post_->run({{.input = packet,
                 .content_type = "application/octet-stream",
                 .idempotency_key = "packet",
                 .wants_result = true,
                 .timeout = answer_time}},
               [this, self = shared_from_this(), then](std::vector<CallResult> results) {
                 const bool worked =
                     !results.empty() && results.front().ending == Ending::succeeded;
                 setFault(worked || results.empty() ? std::nullopt
                                                    : std::optional(results.front().message));
                 then(worked ? std::optional(std::move(results.front().result)) : std::nullopt);
               });
  }

  // Sends until there is no more news.
  void push(Turn turn, const Then& then) {
    const bool gathers = turn.wait.has_value();
    take(std::move(turn), [this, then, gathers](const std::optional<TurnResult>& result) {
      if (!result || !result->outgoing || stopped()) {
        then(result.has_value());
        return;
      }
      post(*result->outgoing,
           [this, then, go_on = !gathers || result->outgoing->size() > backlog_bytes](
               std::optional<std::string> answer) {
             if (!answer) {
               then(false);
             } else if (go_on) {
               push({.incoming = std::move(answer), .give = Give::news}, then);
             } else {
               take({.incoming = std::move(answer)},
                    [then](const auto& taken) { then(taken.has_value()); });
             }
           });
    });
  }

  // Receives until the peer has no more news.
  void listen(std::optional<std::string> incoming, Duration wait, const Then& then) {
    const bool first = !incoming;
    take({.incoming = std::move(incoming), .give = Give::acknowledgement, .listen = wait},
         [this, wait, first, then](const std::optional<TurnResult>& result) {
           if (!result || stopped() || !(first || result->brought_news)) {
             then(result.has_value());
             return;
           }
           post(*result->outgoing, [this, wait, then](std::optional<std::string> answer) {
             answer ? listen(std::move(answer), wait, then) : then(false);
           });
         });
  }

  Duration pauseAfter(std::int64_t failures) const {
    return failures == 0
               ? gathering
               : std::min(backOff(250ms, failures), std::min(link().every, Duration(10s)));
  }

  // After a failure it asks at once, since the peer may have missed a packet.
  void keepPushing(std::int64_t failures, bool ask) {
    push({.give = ask ? Give::always : Give::news, .wait = link().every},
         [this, failures](bool worked) {
           const std::int64_t now = worked ? 0 : failures + 1;
           later(pauseAfter(now), [this, now] { keepPushing(now, now > 0); });
         });
  }

  void keepListening(std::int64_t failures) {
    listen({}, link().every, [this, failures](bool worked) {
      const std::int64_t now = worked ? 0 : failures + 1;
      later(pauseAfter(now), [this, now] { keepListening(now); });
    });
  }

  std::shared_ptr<OutsideProgram> post_;
};

}  // namespace

std::shared_ptr<Carrier> dialingCarrier(Store& store, Links& links, const LinkDefinition& link,
                                        std::shared_ptr<OutsideProgram> post) {
  return std::make_shared<DialingCarrier>(store, links, link, std::move(post));
}

ProgramDefinition programToDial(const LinkDefinition& link, std::string_view own_site) {
  const std::string base = link.address.substr(0, link.address.find_last_not_of('/') + 1);
  return {.name = link.name,
          .kind = ProgramKind::http,
          .timeout = answer_time,
          .url = base + protocol::encode(protocol::ExchangePackets{std::string(own_site)}).target,
          .ca_file = link.ca_file,
          .idempotent = true};
}

}  // namespace daybook::polling
