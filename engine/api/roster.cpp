#include "engine/api/roster.h"

#include <sys/socket.h>

#include <algorithm>

namespace daybook {

namespace {

const auto& largestShare(const std::unordered_map<std::string, std::size_t>& places_of) {
  return *std::ranges::max_element(places_of, {}, [](const auto& share) { return share.second; });
}

}  // namespace

Roster::Place::Place(std::shared_ptr<Roster> roster, int socket, std::string address)
    : roster_(std::move(roster)),
      socket_(socket),
      address_(std::move(address)),
      holder_(address_),
      standing_(address_.empty() ? Standing::owner : Standing::stranger) {
  const std::lock_guard lock(roster_->mutex_);
  if (standing_ == Standing::stranger &&
      roster_->groupOf(standing_).places.size() >= limits::connections) {
    roster_->dropOneStranger();
  }
  roster_->enter(*this);
}

Roster::Place::~Place() {
  hold(0);
  const std::lock_guard lock(roster_->mutex_);
  if (!cut_off_) {
    roster_->leave(*this);
  }
}

Patience Roster::Place::patience() const {
  return {roster_->request_patience_, roster_->idle_patience_};
}

bool Roster::Place::becomeKnown(std::string_view caller) {
  if (standing_ != Standing::stranger) {
    return true;
  }
  std::string holder(caller.empty() ? address_ : caller);
  const std::lock_guard lock(roster_->mutex_);
  if (cut_off_ || !roster_->makeRoomFor(holder)) {
    return false;
  }
  const std::size_t held = held_;
  hold(0);
  roster_->leave(*this);
  standing_ = Standing::known;
  holder_ = std::move(holder);
  roster_->enter(*this);
  hold(held);
  return true;
}

bool Roster::Place::hasRoomFor(std::size_t bytes) const {
  const Group& group = roster_->groupOf(standing_);
  return bytes <= small_body || group.held - held_ + bytes <= group.budget;
}

void Roster::Place::hold(std::size_t bytes) {
  bytes = bytes <= small_body ? 0 : bytes;
  if (bytes != held_) {
    roster_->groupOf(standing_).held += bytes - std::exchange(held_, bytes);
  }
}

void Roster::setPatience(Patience patience) {
  request_patience_ = patience.request;
  idle_patience_ = patience.idle;
}

std::size_t Roster::connections(Standing standing) const {
  const std::lock_guard lock(mutex_);
  return groups_.at(static_cast<std::size_t>(standing)).places.size();
}

std::size_t Roster::heldBytes() const {
  std::size_t bytes = 0;
  for (const Group& group : groups_) {
    bytes += group.held;
  }
  return bytes;
}

void Roster::enter(Place& place) {
  Group& group = groupOf(place.standing_);
  place.entry_ = group.places.insert(group.places.end(), &place);
  ++group.places_of[place.holder_];
  if (!sweep_) {
    sweepLater();
  }
}

void Roster::leave(Place& place) {
  Group& group = groupOf(place.standing_);
  group.places.erase(place.entry_);
  if (--group.places_of[place.holder_] == 0) {
    group.places_of.erase(place.holder_);
  }
}

// Whatever the connection is waiting for then fails, and that ends it.
void Roster::cutOff(Place& place) {
  leave(place);
  place.cut_off_ = true;
  ++cut_off_count_;
  ::shutdown(place.socket_, SHUT_RDWR);
}

// The oldest from the address that has the most, so that a flood drowns only itself.
void Roster::dropOneStranger() {
  const Group& strangers = groupOf(Standing::stranger);
  cutOff(**std::ranges::find(strangers.places, largestShare(strangers.places_of).first,
                             &Place::holder_));
}

// So that one till that leaks its connections locks out no other. It loses the one that is nearest
// to its deadline, and so one that awaits an answer only if they all do.
bool Roster::makeRoomFor(const std::string& caller) {
  const Group& known = groupOf(Standing::known);
  if (known.places.size() < limits::connections) {
    return true;
  }
  const auto& largest = largestShare(known.places_of);
  const auto own = known.places_of.find(caller);
  if (largest.second <= (own == known.places_of.end() ? 0 : own->second) + 1) {
    return false;
  }
  cutOff(**std::ranges::min_element(known.places, {}, [&](const Place* place) {
    return std::pair(place->holder_ != largest.first, place->deadline());
  }));
  return true;
}

void Roster::sweepLater() {
  sweep_ = loop_.after(std::chrono::milliseconds(500), [weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->sweep();
    }
  });
}

void Roster::sweep() {
  const Moment now = std::chrono::steady_clock::now();
  const std::lock_guard lock(mutex_);
  sweep_.reset();
  for (Group& group : groups_) {
    for (auto next = group.places.begin(); next != group.places.end();) {
      if (Place& place = **next++; place.deadline() < now) {
        cutOff(place);
      }
    }
    if (!group.places.empty() && !sweep_) {
      sweepLater();
    }
  }
}

}  // namespace daybook
