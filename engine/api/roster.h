#pragma once

#include <array>
#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>

#include "engine/loop/event_loop.h"
#include "engine/values/limits.h"
#include "engine/values/time.h"

namespace daybook {

struct Patience {
  // For a request's head, for any pause in its body, and for a stranger's next request.
  Duration request = std::chrono::seconds(10);
  // For the next request of a caller who is known.
  Duration idle = std::chrono::minutes(2);
};

// All connections, and the time, places and memory that they share. Strangers, who have not yet
// shown a token, have places and memory of their own, so they can never crowd out the others.
// Staying within a deadline costs one store: a single timer sweeps them all.
class Roster : public std::enable_shared_from_this<Roster> {
 public:
  using Moment = std::chrono::steady_clock::time_point;
  enum class Standing { stranger, known, owner };

  static constexpr std::size_t small_body = 16 * limits::kibibyte;
  static constexpr std::size_t stranger_budget = 32 * limits::mebibyte;
  static constexpr std::size_t known_budget = 128 * limits::mebibyte;

  // One connection's part in it, for one thread at a time. It must go before its socket closes.
  class Place {
   public:
    // With an empty address, it is the owner's.
    Place(std::shared_ptr<Roster> roster, int socket, std::string address);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place();

    Standing standing() const { return standing_; }
    const std::string& address() const { return address_; }
    Patience patience() const;
    // False if there is no room. When all places are taken, the caller that has the most gives one
    // up. Without a name, a caller counts by its address.
    bool becomeKnown(std::string_view caller = {});

    // The socket is shut down then, unless this is called again first.
    void cutOffAt(Moment deadline) { deadline_.store(deadline, std::memory_order_relaxed); }
    Moment deadline() const { return deadline_.load(std::memory_order_relaxed); }
    bool wasCutOff() const { return cut_off_; }

    // Whether it could hold a body of this size now. A small one always fits.
    bool hasRoomFor(std::size_t bytes) const;
    // Says how much it holds, in place of what it said before.
    void hold(std::size_t bytes);

   private:
    friend class Roster;

    std::shared_ptr<Roster> roster_;
    int socket_;
    std::string address_;
    // Whose share it counts in: an address, or a caller's name.
    std::string holder_;
    Standing standing_;
    std::list<Place*>::iterator entry_;
    std::atomic<Moment> deadline_ = Moment::max();
    std::atomic<bool> cut_off_ = false;
    std::size_t held_ = 0;
  };

  explicit Roster(EventLoop& loop) : loop_(loop) {}

  void setPatience(Patience patience);
  std::size_t connections(Standing standing) const;
  std::size_t heldBytes() const;
  std::int64_t cutOffCount() const { return cut_off_count_; }

 private:
  struct Group {
    // Oldest first.
    std::list<Place*> places;
    std::unordered_map<std::string, std::size_t> places_of;
    std::size_t budget = 0;
    std::atomic<std::size_t> held = 0;
  };

  Group& groupOf(Standing standing) { return groups_.at(static_cast<std::size_t>(standing)); }
  void enter(Place& place);
  void leave(Place& place);
  void cutOff(Place& place);
  void dropOneStranger();
  bool makeRoomFor(const std::string& caller);
  void sweepLater();
  void sweep();

  EventLoop& loop_;
  std::atomic<Duration> request_patience_ = Patience().request;
  std::atomic<Duration> idle_patience_ = Patience().idle;
  std::atomic<std::int64_t> cut_off_count_ = 0;

  mutable std::mutex mutex_;
  std::array<Group, 3> groups_{{{.budget = stranger_budget},
                                {.budget = known_budget},
                                {.budget = std::numeric_limits<std::size_t>::max()}}};
  EventLoop::Timer sweep_;
};

}  // namespace daybook
