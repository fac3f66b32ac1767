#pragma once

#include "engine/operations/operations.h"

namespace daybook {

// Who may call over TCP. Only hashes of the tokens are stored.
class Tokens final : public Participant {
 public:
  Tokens(Store& store, Operations& operations);

  // Any thread.
  std::optional<protocol::Caller> holderOf(std::string_view token) const;

  void reload(Database& db) override;
  void publish() override;

 private:
  using Holders = std::map<std::string, protocol::Caller, std::less<>>;

  // By hash.
  std::optional<Holders> staged_;
  mutable std::mutex mutex_;
  Holders holders_;
};

}  // namespace daybook
