#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "engine/store/sql_values.h"
#include "engine/values/error.h"

struct sqlite3;
struct sqlite3_file;
struct sqlite3_stmt;
struct sqlite3_value;

namespace daybook {

// Its code is `unavailable` for a fault of the store, such as a full disk, and otherwise
// `internal`: then the statement itself was at fault.
class SqlError : public Error {
 public:
  SqlError(int result, const std::string& message);

  int result() const { return result_; }
  bool isFault() const { return code() == ErrorCode::unavailable; }

 private:
  int result_;
};

// Valid as long as SQLite's value is.
Value valueOf(sqlite3_value* value);

class Statement {
 public:
  // Compiles the first statement of `sql` and removes it from there. It is empty if only comments
  // were left.
  Statement(sqlite3* connection, std::string_view& sql);

  explicit operator bool() const { return handle_ != nullptr; }
  sqlite3_stmt* handle() const { return handle_.get(); }

  // Parameters count from 1. The first form does not copy, so its text must outlast the steps.
  void bind(int parameter, Value value);
  void bindCopy(int parameter, Value value);
  // Whether there is a row. It resets itself at the end and after an error.
  bool step();
  // Steps to the end.
  void run();
  void reset();
  Value column(int index) const;

 private:
  struct Finalize {
    void operator()(sqlite3_stmt* statement) const;
  };
  std::unique_ptr<sqlite3_stmt, Finalize> handle_;
};

// A running query: `for (Rows row = db.query(…); row.next();)`. Views that it gives last until
// the next row.
class Rows {
 public:
  explicit Rows(std::shared_ptr<Statement> statement) : statement_(std::move(statement)) {}
  Rows(Rows&&) = default;
  ~Rows();

  bool next() { return statement_->step(); }

  template <class T>
  T get(int column) const {
    return fromValue<T>(statement_->column(column));
  }
  template <class... T>
  std::tuple<T...> as() const {
    std::tuple<T...> values;
    std::apply([this](T&... targets) { into(targets...); }, values);
    return values;
  }
  // Fills the targets from the columns, in order.
  template <class... T>
  void into(T&... targets) const {
    int column = 0;
    ((targets = get<T>(column++)), ...);
  }

 private:
  std::shared_ptr<Statement> statement_;
};

// SQL that is fixed at compile time, so that no user's text can be in it. Its address is the key
// under which it stays prepared.
struct Sql {
  consteval Sql(const char* literal) : text(literal) {}
  const char* text;
};

// One SQLite connection, for one thread at a time.
class Database {
 public:
  enum class Access { read, write, memory };

  Database(const std::filesystem::path& file, Access access);

  sqlite3* handle() const { return handle_.get(); }
  // The main file, as SQLite has it open.
  sqlite3_file* file() const;

  template <class... Args>
  void run(Sql sql, const Args&... args) {
    const std::shared_ptr<Statement> statement = prepared(sql);
    [[maybe_unused]] int parameter = 0;
    (statement->bind(++parameter, toValue(args)), ...);
    statement->run();
  }

  template <class... Args>
  Rows query(Sql sql, const Args&... args) {
    return bound(prepared(sql), args...);
  }

  // The first column of the first row; nothing if there is no row or it is NULL.
  template <class T, class... Args>
  std::optional<T> value(Sql sql, const Args&... args) {
    Rows row = query(sql, args...);
    return row.next() ? row.get<std::optional<T>>(0) : std::nullopt;
  }

  // For SQL that names master files, each of which must pass through quotedName.
  template <class... Args>
  Rows queryBuilt(std::string_view sql, const Args&... args) {
    return bound(std::make_shared<Statement>(handle(), sql), args...);
  }
  // Runs several statements that have no parameters.
  void execute(std::string_view sql);

  // The rows that the last statement changed.
  std::int64_t changes() const;
  std::int64_t totalChanges() const;
  bool inTransaction() const;

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
  };

  template <class... Args>
  static Rows bound(std::shared_ptr<Statement> statement, const Args&... args) {
    [[maybe_unused]] int parameter = 0;
    (statement->bindCopy(++parameter, toValue(args)), ...);
    return Rows(std::move(statement));
  }
  std::shared_ptr<Statement> prepared(Sql sql);

  std::unique_ptr<sqlite3, Close> handle_;
  std::unordered_map<const char*, std::shared_ptr<Statement>> prepared_;
};

// A table's or column's name as SQL spells it.
std::string quotedName(std::string_view name);

}  // namespace daybook
