#pragma once

#include <chrono>
#include <functional>
#include <set>

#include "engine/store/database.h"

namespace daybook {

// Keeps the site's own SQL within bounds on the writer's connection: what it may touch, and for
// how long. It also gives it refuse() and signal().
class Guard {
 public:
  enum class Author { engine, script, schema };

  // While it lives, statements are judged as that author's. SQLite may compile a statement again
  // at any step, so it must cover running as well as compiling.
  class Scope {
   public:
    Scope(Guard& guard, Author author);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { guard_.author_ = Author::engine; }

   private:
    Guard& guard_;
  };

  explicit Guard(Database& db);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;
  ~Guard();

  Database& db() const { return db_; }

  // The site's SQL is interrupted once this has passed.
  void setDeadline(std::chrono::steady_clock::time_point deadline) { deadline_ = deadline; }
  bool pastDeadline() const { return std::chrono::steady_clock::now() > deadline_; }

  // Gets the arguments of each signal(). An Error that it throws is the script's refusal.
  using OnSignal = std::function<void(std::string_view name, std::string_view data)>;
  void onSignal(OnSignal listener) { on_signal_ = std::move(listener); }

  // Of the present scope: what was given to refuse(), and what was not allowed.
  const std::optional<std::string>& refusal() const { return refusal_; }
  const std::string& denial() const { return denial_; }
  // Tables and their columns.
  using Columns = std::set<std::pair<std::string, std::string>>;
  // Of the last scope: those that the statements compiled in it can update.
  const Columns& updated() const { return updated_; }

 private:
  struct Callbacks;

  Database& db_;
  Author author_ = Author::engine;
  std::chrono::steady_clock::time_point deadline_;
  std::optional<std::string> refusal_;
  std::string denial_;
  Columns updated_;
  OnSignal on_signal_;
};

}  // namespace daybook
