#pragma once

#include <map>
#include <set>
#include <string>

#include "engine/values/time.h"

namespace daybook {

// Slows down the guessing of passwords: after a few wrong ones for a name, or from an address, each
// further try must wait twice as long as the one before. A name is counted apart at each address
// from which its owner has signed in, so that a guesser elsewhere cannot lock the owner out.
class Guesses {
 public:
  struct Attempt {
    std::string name;
    // Empty on the site's socket.
    std::string address;
  };

  // Counts it as wrong from the start, so that parallel tries gain nothing. Throws if it is early.
  void begin(const Attempt& attempt, Instant now);
  void succeed(const Attempt& attempt);

 private:
  struct Count {
    int wrong = 0;
    Instant last;
  };
  using Key = std::pair<std::string, std::string>;

  Key nameKey(const Attempt& attempt) const;

  std::map<Key, Count> names_;
  std::map<std::string, Count> addresses_;
  std::set<Key> familiar_;
};

}  // namespace daybook
