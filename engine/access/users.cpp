#include "engine/access/users.h"

#include <spdlog/spdlog.h>

#include "engine/access/password.h"
#include "engine/books/journal.h"
#include "engine/books/sha256.h"

namespace daybook {
namespace {

constexpr Duration session_length = std::chrono::hours(24);
constexpr std::size_t most_sign_ins_waiting = 32;

protocol::UserInfo userNamed(Database& db, const std::string& name) {
  Rows row =
      db.query("SELECT name, role, added_at, signed_in_at FROM daybook_users WHERE name = ?", name);
  if (!row.next()) {
    fail(ErrorCode::not_found, "there is no user {}", cited(name));
  }
  protocol::UserInfo user;
  row.into(user.name, user.role, user.added_at, user.signed_in_at);
  return user;
}

std::vector<protocol::UserInfo> listUsers(const protocol::ListUsers& /*request*/,
                                          const Reading& reading) {
  std::vector<protocol::UserInfo> users;
  for (Rows row = reading.db.query("SELECT name FROM daybook_users ORDER BY name"); row.next();) {
    users.push_back(userNamed(reading.db, row.get<std::string>(0)));
  }
  return users;
}

std::string storedPassword(Database& db, const std::string& name) {
  return db.value<std::string>("SELECT password FROM daybook_users WHERE name = ?", name)
      .value_or("");
}

void endSessions(Commit& commit, const std::string& name) {
  commit.db().run("DELETE FROM daybook_sessions WHERE name = ?", name);
}

protocol::UserInfo addUser(Commit& commit, const std::string& name, Role role,
                           const std::string& hash) {
  checkNewName(commit.db(), name);
  commit.db().run("INSERT INTO daybook_users VALUES (?, ?, ?, ?, NULL)", name, role, hash,
                  commit.now());
  journal(commit, "added", "user " + name, fmt::format("as {}", nameOf(role)));
  return userNamed(commit.db(), name);
}

protocol::UserInfo changeUser(Commit& commit, const std::string& name, std::optional<Role> role,
                              const std::optional<std::string>& hash) {
  protocol::UserInfo user = userNamed(commit.db(), name);
  std::vector<std::string> changes;
  if (role && *role != user.role) {
    changes.push_back(fmt::format("from {} to {}", nameOf(user.role), nameOf(*role)));
    user.role = *role;
  }
  if (hash) {
    changes.emplace_back("a new password");
  }
  if (!changes.empty()) {
    commit.db().run(
        "UPDATE daybook_users SET role = ?, password = coalesce(?, password) WHERE name = ?",
        user.role, hash, name);
    endSessions(commit, name);
    journal(commit, "changed", "user " + user.name, joined(changes));
  }
  return user;
}

void removeUser(Commit& commit, const std::string& name) {
  journal(commit, "removed", "user " + userNamed(commit.db(), name).name);
  commit.db().run("DELETE FROM daybook_users WHERE name = ?", name);
  endSessions(commit, name);
}

protocol::SessionInfo beginSession(Commit& commit, const Guesses::Attempt& attempt) {
  const protocol::UserInfo user = userNamed(commit.db(), attempt.name);
  protocol::SessionInfo session{newToken(), user.name, user.role, commit.now() + session_length};
  commit.db().run("DELETE FROM daybook_sessions WHERE expires_at < ?", commit.now());
  commit.db().run("INSERT INTO daybook_sessions VALUES (?, ?, ?)",
                  Value::ofBlob(sha256(session.token)), user.name, session.expires_at);
  commit.db().run("UPDATE daybook_users SET signed_in_at = ? WHERE name = ?", commit.now(),
                  user.name);
  journal(commit, "signed in", "user " + user.name,
          attempt.address.empty() ? "on the site's machine" : "from " + attempt.address);
  return session;
}

void endSession(Commit& commit, const std::string& token) {
  commit.db().run("DELETE FROM daybook_sessions WHERE hash = ? AND name = ?",
                  Value::ofBlob(sha256(token)), commit.actor());
  if (commit.db().changes() > 0) {
    journal(commit, "signed out", fmt::format("user {}", commit.actor()));
  }
}

[[noreturn]] void refuseSignIn() {
  fail(ErrorCode::unauthorized, "the name or the password is wrong");
}

}  // namespace

Users::Users(Store& store, Operations& operations, Tokens& tokens)
    : store_(store), operations_(operations), tokens_(tokens) {
  operations.read<protocol::ListUsers>(listUsers);
  operations.serve<protocol::AddUser>([this](const protocol::AddUser& request, const auto& reply) {
    hashThenCommit(reply.shared(), [request]() -> Change {
      return {[request, hash = hashPassword(request.password)](Commit& commit) {
        return protocol::toJson(addUser(commit, request.name, request.role, hash));
      }};
    });
  });
  operations.serve<protocol::ChangeUser>(
      [this](const protocol::ChangeUser& request, const auto& reply) {
        hashThenCommit(reply.shared(), [request]() -> Change {
          const auto hash =
              request.password ? std::optional(hashPassword(*request.password)) : std::nullopt;
          return {[request, hash](Commit& commit) {
            return protocol::toJson(changeUser(commit, request.name, request.role, hash));
          }};
        });
      });
  operations.write<protocol::RemoveUser>([this](const auto& request, Commit& commit) {
    removeUser(commit, request.name);
    tokens_.reload(commit.db());
    return protocol::Done();
  });
  operations.serve<protocol::SignIn>([this](const protocol::SignIn& request, const auto& reply) {
    signIn(reply.shared(), std::string(trimmed(request.name)), request.password, std::nullopt);
  });
  operations.serve<protocol::ChangePassword>([this](const auto& request, const auto& reply) {
    signIn(reply.shared(), reply.caller().name, request.password, request.new_password);
  });
  operations.write<protocol::SignOut>([this](const auto& request, Commit& commit) {
    endSession(commit, request.token);
    tokens_.reload(commit.db());
    return protocol::Done();
  });
}

void Users::signIn(const std::shared_ptr<Exchange>& exchange, const std::string& name,
                   const std::string& password, const std::optional<std::string>& new_password) {
  if (name.size() > longest_caller_name) {
    refuseSignIn();
  }
  const Guesses::Attempt attempt{name, std::string(exchange->address())};
  hashThenCommit(
      exchange,
      [=, this]() -> Change {
        const std::string checked = check(attempt, password);
        const auto hash = new_password ? std::optional(hashPassword(*new_password)) : std::nullopt;
        return {[attempt, checked, hash](Commit& commit) {
                  // It may have been changed while it was being checked.
                  if (storedPassword(commit.db(), attempt.name) != checked) {
                    refuseSignIn();
                  }
                  changeUser(commit, attempt.name, std::nullopt, hash);
                  return protocol::toJson(beginSession(commit, attempt));
                },
                userNamed(store_.readers.snapshot().db(), attempt.name).name};
      },
      &attempt);
}

std::string Users::check(const Guesses::Attempt& attempt, const std::string& password) {
  std::string stored = storedPassword(store_.readers.snapshot().db(), attempt.name);
  if (!passwordMatches(password, stored)) {
    // A name that nobody has may be a password, typed into the wrong field.
    spdlog::warn("a sign-in as {} failed, from {}",
                 stored.empty() ? "an unknown user" : cited(attempt.name),
                 attempt.address.empty() ? "the site's machine" : attempt.address);
    refuseSignIn();
  }
  const std::lock_guard lock(mutex_);
  guesses_.succeed(attempt);
  return stored;
}

void Users::hashThenCommit(const std::shared_ptr<Exchange>& exchange,
                           std::function<Change()> prepare, const Guesses::Attempt* attempt) {
  const std::lock_guard lock(mutex_);
  if (attempt != nullptr) {
    if (hashings_.size() >= most_sign_ins_waiting) {
      fail(ErrorCode::unavailable, "too many people are signing in; try again in a moment");
    }
    guesses_.begin(*attempt, store_.clock.now());
  }
  const auto run = [this, exchange, prepared = std::move(prepare)] {
    const Change change = prepared();
    operations_.inCommit(
        [this, make = change.make](Commit& commit) {
          std::string json = make(commit);
          tokens_.reload(commit.db());
          return json;
        },
        exchange, Command::Mode::shared, change.actor);
  };
  hashings_.push_back({exchange, run});
  if (hashings_.size() == 1) {
    store_.background.post([this] { hashNext(); });
  }
}

void Users::hashNext() {
  std::unique_lock lock(mutex_);
  const Hashing next = hashings_.front();
  lock.unlock();
  Reply<protocol::Done>(next.exchange).guard(next.run);
  lock.lock();
  hashings_.pop_front();
  if (!hashings_.empty()) {
    store_.background.post([this] { hashNext(); });
  }
}

}  // namespace daybook
