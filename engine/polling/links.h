#pragma once

#include "engine/polling/inbox.h"

namespace daybook::polling {

// One step of a link, as a carrier asks for it: take a packet, give one, or both.
struct Turn {
  enum class Give {
    nothing,
    acknowledgement,  // a packet with no segment
    news,             // a packet only if there are entries to send
    news_or_answer,   // also if the peer is owed an answer
    always,           // if need be with an empty segment, which shows the peer any gap
  };

  std::string link;
  std::optional<std::string> incoming;
  Give give = Give::nothing;
  // For a site that dials: the packet asks the peer for its news, and to wait this long for some.
  std::optional<Duration> listen;
  // For the site that it dials: the incoming packet decides what is given.
  bool as_asked = false;
  // If there is no packet to give, wait this long for news, and then give one in any case.
  std::optional<Duration> wait;
  // Called once the incoming packet has proved to be the peer's.
  Task opened;
};

struct TurnResult {
  // Sealed.
  std::optional<std::string> outgoing;
  std::int64_t number = 0;
  // Whether the outgoing packet moves the stream on. If not, any later one can take its place.
  bool advances = false;
  // Whether the incoming packet moved the stream on or showed a gap, so more may follow.
  bool brought_news = false;
};

// Runs the protocol on the site's store. Carriers only move its bytes.
class Links final : public Participant {
 public:
  using Done = std::function<void(const std::optional<Error>&, const TurnResult&)>;

  Links(Store& store, Catalog& catalog, Books& books, Monitors& monitors, Outbox& outbox,
        Inbox& inbox);

  // Any thread. `done` is called once, in the background, and may block a little.
  void exchange(Turn turn, Done done);
  // Any thread: why a link's carrier fails, or that it works.
  void setFault(const std::string& link, std::optional<std::string> fault);
  std::optional<std::string> fault(const std::string& link) const;

  // For the writer: goes on with what waits in the inboxes. False if nothing could be done.
  bool resume(Commit& commit);

  // For the writer: whether an entry that waits in an inbox may be free to go on.
  bool mayHaveWork() const { return has_inbox_ && monitors_.enabled() && !stalled_; }

  void reload(Database& db) override;
  void flush(Commit& commit) override;

 private:
  struct Step;
  struct Waiter;

  void adopt(Commit& commit);
  PacketSeal sealOf(const std::string& link, bool outgoing) const;
  void submit(const std::shared_ptr<Step>& step);
  void runStep(Commit& commit, const std::shared_ptr<Step>& step);
  bool take(Commit& commit, const LinkDefinition& link, LinkState& state, const Packet& packet);
  std::optional<Packet> give(Commit& commit, const LinkDefinition& link, LinkState& state,
                             Turn::Give wanted);
  protocol::SiteReport ownReport(Commit& commit, bool with_alarms);
  void await(const std::shared_ptr<Step>& step);
  void wake(const std::string& link);
  void wakeForNews(Database& db);
  void resumeLater(Duration pause);

  Store& store_;
  Catalog& catalog_;
  Books& books_;
  Monitors& monitors_;
  Outbox& outbox_;
  Inbox& inbox_;

  // At most one step a link waits for news: the newest, since an older one's caller may be gone.
  std::map<std::string, std::weak_ptr<Waiter>> waiters_;
  std::int64_t announced_ = 0;
  bool has_inbox_ = false;
  bool resuming_ = false;
  // The last commit tried the inboxes, and could work nothing.
  bool stalled_ = false;
  EventLoop::Timer resume_;
  std::vector<std::string> alarms_;
  std::chrono::steady_clock::time_point alarms_until_;

  mutable std::mutex mutex_;
  std::map<std::string, std::string> faults_;
};

}  // namespace daybook::polling
