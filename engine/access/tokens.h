#pragma once

#include "engine/operations/operations.h"

namespace daybook {

inline constexpr std::size_t longest_caller_name = 64;

// Refuses a name that is unfit or taken. Tokens and users share their names, because a name is all
// that the journal and a transaction keep of a caller.
void checkNewName(Database& db, const std::string& name);
std::string newToken();

// Who holds which token: programs, and people who have signed in. Only hashes are stored.
class Tokens final : public Participant {
 public:
  Tokens(Store& store, Operations& operations);

  // Any thread.
  std::optional<protocol::Caller> holderOf(std::string_view token) const;

  void reload(Database& db) override;
  void publish() override;

 private:
  struct Holder {
    protocol::Caller caller;
    std::optional<Instant> expires_at;
  };
  using Holders = std::map<std::string, Holder, std::less<>>;

  const Clock& clock_;
  // By hash.
  std::optional<Holders> staged_;
  mutable std::mutex mutex_;
  Holders holders_;
};

}  // namespace daybook
