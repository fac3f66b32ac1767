#include "engine/scripts/formula.h"

#include <sqlite3.h>

#include "engine/values/limits.h"

namespace daybook {
namespace {

Database emptyDatabase() {
  Database db(":memory:", Database::Access::memory);
  sqlite3_limit(db.handle(), SQLITE_LIMIT_LENGTH, 2 * limits::transaction_bytes);
  // Only recursion could make an expression run for ever.
  sqlite3_set_authorizer(
      db.handle(),
      [](void* /*self*/, int action, auto... /*names*/) {
        return action == SQLITE_RECURSIVE ? SQLITE_DENY : SQLITE_OK;
      },
      nullptr);
  return db;
}

Statement compileExpression(std::string_view expression) {
  // SQLite keeps a closed connection for as long as it has statements.
  thread_local const Database db = emptyDatabase();
  const std::string text = fmt::format("SELECT ({}\n)", expression);
  std::string_view sql = text;
  Statement statement(db.handle(), sql);
  if (!sql.empty() || sqlite3_column_count(statement.handle()) != 1) {
    fail(ErrorCode::invalid, "must be one expression");
  }
  return statement;
}

}  // namespace

Formula::Formula(std::string_view expression) : statement_(compileExpression(expression)) {
  for (int at = 1; at <= sqlite3_bind_parameter_count(statement_.handle()); ++at) {
    const char* given = sqlite3_bind_parameter_name(statement_.handle(), at);
    const std::string_view name = given == nullptr ? "?" : given;
    if (!name.starts_with(':')) {
      fail(ErrorCode::invalid, "{} is not a field; write a colon and the field's name", name);
    }
    names_.emplace_back(name.substr(1));
  }
}

}  // namespace daybook
