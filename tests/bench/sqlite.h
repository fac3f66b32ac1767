#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

// The peer's own SQLite wrapper, so that no change to the engine's moves the peer's figures.
namespace daybook::bench {

class Database {
 public:
  static constexpr int read_write = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;

  Database(const std::filesystem::path& path, int access, const char* vfs = nullptr);

  void execute(const std::string& sql) const;
  std::int64_t integer(const char* sql) const;
  sqlite3* handle() const { return handle_.get(); }

 private:
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> handle_{nullptr, sqlite3_close};
};

class Statement {
 public:
  Statement(const Database& database, const char* sql);

  // Binds the values in order and runs to the end. Gives the last row's first column, or 0.
  template <class... Values>
  std::int64_t run(const Values&... values) {
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return step();
  }

 private:
  void bind(int index, std::int64_t value);
  void bind(int index, std::string_view text);
  void bind(int index, std::span<const std::uint8_t> blob);
  std::int64_t step();

  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> handle_{nullptr, sqlite3_finalize};
};

}  // namespace daybook::bench
