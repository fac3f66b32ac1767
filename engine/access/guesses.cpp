#include "engine/access/guesses.h"

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

constexpr int free_for_name = 5;
constexpr int free_for_address = 20;
constexpr Duration longest_guess_wait = std::chrono::minutes(5);
constexpr Duration guesses_kept = std::chrono::minutes(30);

}  // namespace

Guesses::Key Guesses::nameKey(const Attempt& attempt) const {
  Key key{lowerCase(attempt.name), attempt.address};
  if (!attempt.address.empty() && !familiar_.contains(key)) {
    key.second = "elsewhere";
  }
  return key;
}

void Guesses::begin(const Attempt& attempt, Instant now) {
  // A clock that was put back must not lengthen a wait.
  const auto forgotten = [now](const auto& entry) {
    return now - entry.second.last > guesses_kept || entry.second.last - now > longest_guess_wait;
  };
  std::erase_if(names_, forgotten);
  std::erase_if(addresses_, forgotten);

  const auto wait_for = [now](const auto& counts, const auto& key, int free) {
    const auto found = counts.find(key);
    if (found == counts.end() || found->second.wrong < free) {
      return Duration();
    }
    const std::chrono::seconds pause(1 << std::min(found->second.wrong - free, 10));
    return found->second.last + std::min<Duration>(pause, longest_guess_wait) - now;
  };
  const Key name = nameKey(attempt);
  const Duration wait = std::max(wait_for(names_, name, free_for_name),
                                 wait_for(addresses_, attempt.address, free_for_address));
  if (wait > Duration()) {
    fail(ErrorCode::unavailable, "there were too many wrong passwords; try again in {}",
         describeDuration(std::chrono::ceil<std::chrono::seconds>(wait)));
  }
  for (Count* count : {&names_[name], &addresses_[attempt.address]}) {
    *count = {count->wrong + 1, now};
  }
}

void Guesses::succeed(const Attempt& attempt) {
  names_.erase(nameKey(attempt));
  // Not all of them, or one good password would pay for guessing the others.
  --addresses_[attempt.address].wrong;
  familiar_.emplace(lowerCase(attempt.name), attempt.address);
}

}  // namespace daybook
