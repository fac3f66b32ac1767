#include "engine/access/tokens.h"

#include "engine/books/journal.h"
#include "engine/books/sha256.h"
#include "engine/protocol/site.h"

namespace daybook {
namespace {

protocol::NewToken addToken(const protocol::AddToken& request, Commit& commit) {
  if (request.name.empty() || request.name.size() > 64 || hasControlCharacter(request.name) ||
      request.name != trimmed(request.name) || request.name == engine_actor) {
    fail(ErrorCode::invalid, "name: {} cannot name a token; give up to 64 plain characters",
         cited(request.name));
  }
  const std::string token = "daybook_" + hexadecimal(randomBytes(24));
  commit.db().run("INSERT OR IGNORE INTO daybook_tokens VALUES (?, ?, ?, ?)", request.name,
                  request.role, Value::ofBlob(sha256(token)), commit.now());
  if (commit.db().changes() == 0) {
    fail(ErrorCode::conflict, "there is a token {} already; revoke it first", cited(request.name));
  }
  journal(commit, "added", "token " + request.name, fmt::format("as {}", nameOf(request.role)));
  return {{request.name, request.role, commit.now()}, token};
}

void revokeToken(const protocol::RevokeToken& request, Commit& commit) {
  commit.db().run("DELETE FROM daybook_tokens WHERE name = ?", request.name);
  if (commit.db().changes() == 0) {
    fail(ErrorCode::not_found, "there is no token {}", cited(request.name));
  }
  journal(commit, "revoked", "token " + request.name);
}

std::vector<protocol::TokenInfo> listTokens(const protocol::ListTokens& /*request*/,
                                            const Reading& reading) {
  std::vector<protocol::TokenInfo> tokens;
  for (Rows row = reading.db.query("SELECT name, role, added_at FROM daybook_tokens ORDER BY name");
       row.next();) {
    protocol::TokenInfo& token = tokens.emplace_back();
    row.into(token.name, token.role, token.added_at);
  }
  return tokens;
}

}  // namespace

Tokens::Tokens(Store& store, Operations& operations) {
  store.writer.join(*this);
  operations.write<protocol::AddToken>([this](const auto& request, Commit& commit) {
    protocol::NewToken token = addToken(request, commit);
    reload(commit.db());
    return token;
  });
  operations.write<protocol::RevokeToken>([this](const auto& request, Commit& commit) {
    revokeToken(request, commit);
    reload(commit.db());
    return protocol::Done();
  });
  operations.read<protocol::ListTokens>(listTokens);
}

std::optional<protocol::Caller> Tokens::holderOf(std::string_view token) const {
  const std::string hash = sha256(token);
  const std::lock_guard lock(mutex_);
  const auto found = holders_.find(hash);
  return found == holders_.end() ? std::nullopt : std::optional(found->second);
}

void Tokens::reload(Database& db) {
  staged_.emplace();
  for (Rows row = db.query("SELECT hash, name, role FROM daybook_tokens"); row.next();) {
    staged_->emplace(row.get<std::string>(0),
                     protocol::Caller{row.get<std::string>(1), row.get<Role>(2)});
  }
}

void Tokens::publish() {
  if (staged_) {
    const std::lock_guard lock(mutex_);
    holders_ = *std::exchange(staged_, std::nullopt);
  }
}

}  // namespace daybook
