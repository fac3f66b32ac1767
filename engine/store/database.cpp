#include "engine/store/database.h"

#include <sqlite3.h>

#include "engine/store/damage.h"
#include "engine/store/gathering_vfs.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

bool isStoreFault(int result) {
  switch (result & 0xff) {
    case SQLITE_BUSY:
    case SQLITE_CANTOPEN:
    case SQLITE_CORRUPT:
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
    case SQLITE_NOTADB:
    case SQLITE_PERM:
    case SQLITE_PROTOCOL:
    case SQLITE_READONLY:
      return true;
    default:
      return false;
  }
}

std::string describeFault(int result, const std::string& message) {
  switch (result & 0xff) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      return fmt::format("daybook.db is damaged; {}", damage_advice);
    case SQLITE_FULL:
      return "daybook.db: the disk is full, so nothing can be stored until there is room";
    default:
      return "daybook.db: " + message;
  }
}

SqlError lastError(sqlite3* connection) {
  return {sqlite3_extended_errcode(connection), sqlite3_errmsg(connection)};
}

void bindValue(sqlite3_stmt* statement, int parameter, Value value, sqlite3_destructor_type keep) {
  const std::string_view bytes = value.bytes();
  const int size = static_cast<int>(bytes.size());
  int result = SQLITE_OK;
  switch (value.kind()) {
    case Value::Kind::null:
      result = sqlite3_bind_null(statement, parameter);
      break;
    case Value::Kind::integer:
      result = sqlite3_bind_int64(statement, parameter, value.integer());
      break;
    case Value::Kind::real:
      result = sqlite3_bind_double(statement, parameter, value.real());
      break;
    case Value::Kind::text:
      result = sqlite3_bind_text(statement, parameter, bytes.data(), size, keep);
      break;
    case Value::Kind::blob:
      result = sqlite3_bind_blob(statement, parameter, bytes.data(), size, keep);
      break;
  }
  if (result != SQLITE_OK) {
    throw SqlError(result, sqlite3_errstr(result));
  }
}

int openFlags(Database::Access access) {
  constexpr int always = SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_EXRESCODE;
  if (access == Database::Access::read) {
    return always | SQLITE_OPEN_READONLY;
  }
  return always | SQLITE_OPEN_READWRITE |
         (access == Database::Access::memory ? SQLITE_OPEN_MEMORY : 0);
}

}  // namespace

SqlError::SqlError(int result, const std::string& message)
    : Error(isStoreFault(result) ? Error(ErrorCode::unavailable, describeFault(result, message))
                                 : Error(ErrorCode::internal, message)),
      result_(result) {}

Value valueOf(sqlite3_value* value) {
  const int type = sqlite3_value_type(value);
  if (type == SQLITE_INTEGER) {
    return Value::ofInteger(sqlite3_value_int64(value));
  }
  if (type == SQLITE_NULL) {
    return {};
  }
  if (type == SQLITE_FLOAT) {
    return Value::ofReal(sqlite3_value_double(value));
  }
  // Asking for text would make SQLite copy it, only to end it with a zero.
  const auto* start = static_cast<const char*>(sqlite3_value_blob(value));
  const std::string_view bytes(start, static_cast<std::size_t>(sqlite3_value_bytes(value)));
  return type == SQLITE_TEXT ? Value::ofText(bytes) : Value::ofBlob(bytes);
}

Statement::Statement(sqlite3* connection, std::string_view& sql) {
  while (!handle_ && !sql.empty()) {
    sqlite3_stmt* statement = nullptr;
    const char* rest = nullptr;
    if (sqlite3_prepare_v3(connection, sql.data(), static_cast<int>(sql.size()),
                           SQLITE_PREPARE_PERSISTENT, &statement, &rest) != SQLITE_OK) {
      throw lastError(connection);
    }
    handle_.reset(statement);
    sql.remove_prefix(rest == sql.data() ? sql.size()
                                         : static_cast<std::size_t>(rest - sql.data()));
  }
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

void Statement::bind(int parameter, Value value) {
  bindValue(handle_.get(), parameter, value, SQLITE_STATIC);
}

void Statement::bindCopy(int parameter, Value value) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLite defines the constant
  bindValue(handle_.get(), parameter, value, SQLITE_TRANSIENT);
}

bool Statement::step() {
  const int result = sqlite3_step(handle());
  if (result == SQLITE_ROW) {
    return true;
  }
  // A reset leaves the step's error in place.
  reset();
  if (result != SQLITE_DONE) {
    throw SqlError(result, sqlite3_errmsg(sqlite3_db_handle(handle())));
  }
  return false;
}

void Statement::run() {
  while (step()) {
  }
}

void Statement::reset() {
  sqlite3_reset(handle_.get());
}

Value Statement::column(int index) const {
  return valueOf(sqlite3_column_value(handle(), index));
}

Rows::~Rows() {
  if (statement_) {
    statement_->reset();
  }
}

Database::Database(const std::filesystem::path& file, Access access) {
  // The statistics cost a lock at each allocation.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* connection = nullptr;
  const int result = sqlite3_open_v2(file.c_str(), &connection, openFlags(access),
                                     access == Access::write ? gatheringVfs() : nullptr);
  handle_.reset(connection);
  if (result != SQLITE_OK) {
    throw lastError(connection);
  }
  sqlite3_busy_timeout(connection, 2000);
  sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, 2 * limits::audit_bytes);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0, nullptr);
  // Otherwise a misspelt "column" would be taken for text.
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DQS_DDL, 0, nullptr);
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}

sqlite3_file* Database::file() const {
  sqlite3_file* opened = nullptr;
  sqlite3_file_control(handle(), "main", SQLITE_FCNTL_FILE_POINTER, &opened);
  return opened;
}

void Database::execute(std::string_view sql) {
  while (Statement statement{handle_.get(), sql}) {
    statement.run();
  }
}

std::int64_t Database::changes() const {
  return sqlite3_changes64(handle());
}

std::int64_t Database::totalChanges() const {
  return sqlite3_total_changes64(handle());
}

bool Database::inTransaction() const {
  return sqlite3_get_autocommit(handle()) == 0;
}

std::shared_ptr<Statement> Database::prepared(Sql sql) {
  std::shared_ptr<Statement>& kept = prepared_[sql.text];
  // A query that is still running keeps its own.
  if (kept.use_count() != 1) {
    std::string_view text = sql.text;
    kept = std::make_shared<Statement>(handle(), text);
  }
  return kept;
}

std::string quotedName(std::string_view name) {
  std::string spelt = "\"";
  for (const char letter : name) {
    spelt.append(letter == '"' ? 2 : 1, letter);
  }
  return spelt + '"';
}

}  // namespace daybook
