#include "engine/access/tokens.h"

#include "engine/books/journal.h"
#include "engine/books/sha256.h"
#include "engine/protocol/site.h"

namespace daybook {
namespace {

protocol::NewToken addToken(const protocol::AddToken& request, Commit& commit) {
  checkNewName(commit.db(), request.name);
  const std::string token = newToken();
  commit.db().run("INSERT INTO daybook_tokens VALUES (?, ?, ?, ?)", request.name, request.role,
                  Value::ofBlob(sha256(token)), commit.now());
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

void checkNewName(Database& db, const std::string& name) {
  if (name.empty() || name.size() > longest_caller_name || hasControlCharacter(name) ||
      name != trimmed(name) || equalIgnoringCase(name, engine_actor)) {
    fail(ErrorCode::invalid, "name: {} cannot name a caller; give up to {} plain characters",
         cited(name), longest_caller_name);
  }
  // Polling would take such a caller's sales for another site's, and never send them.
  for (const std::string_view own : {"site ", "intake ", "broker "}) {
    if (name.starts_with(own)) {
      fail(ErrorCode::invalid,
           "name: cannot start with {}, as the books' names for links, intakes and brokers do",
           cited(own));
    }
  }
  if (db.value<std::int64_t>("SELECT 1 FROM daybook_tokens WHERE name = ? COLLATE NOCASE", name)) {
    fail(ErrorCode::conflict, "there is a token {} already; revoke it first", cited(name));
  }
  if (db.value<std::int64_t>("SELECT 1 FROM daybook_users WHERE name = ?", name)) {
    fail(ErrorCode::conflict, "there is a user {} already", cited(name));
  }
}

std::string newToken() {
  return "daybook_" + hexadecimal(randomBytes(24));
}

Tokens::Tokens(Store& store, Operations& operations) : clock_(store.clock) {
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
  if (found == holders_.end()) {
    return std::nullopt;
  }
  const auto& [caller, expires_at] = found->second;
  return expires_at && *expires_at < clock_.now() ? std::nullopt : std::optional(caller);
}

void Tokens::reload(Database& db) {
  staged_.emplace();
  for (Rows row = db.query("SELECT hash, name, role, NULL FROM daybook_tokens UNION ALL "
                           "SELECT hash, daybook_users.name, role, expires_at "
                           "FROM daybook_sessions JOIN daybook_users USING (name)");
       row.next();) {
    staged_->emplace(row.get<std::string>(0), Holder{{row.get<std::string>(1), row.get<Role>(2)},
                                                     row.get<std::optional<Instant>>(3)});
  }
}

void Tokens::publish() {
  if (staged_) {
    const std::lock_guard lock(mutex_);
    holders_ = *std::exchange(staged_, std::nullopt);
  }
}

}  // namespace daybook
