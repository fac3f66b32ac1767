#pragma once

#include "engine/access/guesses.h"
#include "engine/access/tokens.h"
#include "engine/protocol/access.h"

namespace daybook {

// The people who may sign in, and their sessions.
class Users {
 public:
  Users(Store& store, Operations& operations, Tokens& tokens);

 private:
  struct Change {
    // Gives the answer's JSON.
    std::function<std::string(Commit&)> make;
    // If it is not the caller.
    std::optional<std::string> actor;
  };
  struct Hashing {
    std::shared_ptr<Exchange> exchange;
    std::function<void()> run;
  };

  // Runs `prepare` in the background, one at a time, and then commits the change that it gives.
  void hashThenCommit(const std::shared_ptr<Exchange>& exchange, std::function<Change()> prepare,
                      const Guesses::Attempt* attempt = nullptr);
  void hashNext();
  void signIn(const std::shared_ptr<Exchange>& exchange, const std::string& name,
              const std::string& password, const std::optional<std::string>& new_password);
  // Gives the stored password.
  std::string check(const Guesses::Attempt& attempt, const std::string& password);

  Store& store_;
  Operations& operations_;
  Tokens& tokens_;
  std::mutex mutex_;
  Guesses guesses_;
  // The first is running.
  std::deque<Hashing> hashings_;
};

}  // namespace daybook
