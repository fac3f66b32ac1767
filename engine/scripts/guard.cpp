#include "engine/scripts/guard.h"

#include <sqlite3.h>

#include "engine/scripts/master.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

// What SQLite asks the authorizer.
struct Question {
  int action;
  std::string_view first;
  std::string_view second;
  // The view or trigger that it is on behalf of.
  std::string_view within;
};

struct Ruling {
  int answer = SQLITE_OK;
  std::string why;
};

Ruling deny(std::string why) {
  return {SQLITE_DENY, std::move(why)};
}

Ruling unlessReserved(std::string_view name) {
  return isReservedName(name) ? deny(fmt::format("{} belongs to Daybook, not to the site", name))
                              : Ruling();
}

bool isPublicView(std::string_view name) {
  return equalIgnoringCase(name, "daybook_register") || equalIgnoringCase(name, "daybook_audit");
}

Ruling judgeScript(const Question& asked) {
  switch (asked.action) {
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
    case SQLITE_FUNCTION:
      return {};
    case SQLITE_READ:
      // Counting a view's rows asks for its table with no column, and outside the view.
      if (isPublicView(asked.first) ||
          (asked.first == "daybook_log" && (isPublicView(asked.within) || asked.second.empty()))) {
        return {};
      }
      return unlessReserved(asked.first);
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
      // Every change of the schema begins by writing here.
      return asked.first.ends_with("_master") && isReservedName(asked.first)
                 ? deny("a script cannot change the schema; add a file to [site] schema")
                 : unlessReserved(asked.first);
    case SQLITE_TRANSACTION:
    case SQLITE_SAVEPOINT:
      return deny("a script cannot begin or end a transaction; Daybook does that for it");
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
      return deny("other database files cannot be attached");
    default:
      return deny("only SELECT, INSERT, UPDATE and DELETE are allowed here");
  }
}

Ruling judgeSchema(const Question& asked) {
  switch (asked.action) {
    case SQLITE_CREATE_TABLE:
    case SQLITE_CREATE_VIEW:
    case SQLITE_DROP_TABLE:
    case SQLITE_DROP_VIEW:
      // SQLite makes this one for AUTOINCREMENT.
      return asked.first == "sqlite_sequence" ? Ruling() : unlessReserved(asked.first);
    case SQLITE_CREATE_INDEX:
    case SQLITE_CREATE_TRIGGER:
    case SQLITE_DROP_INDEX:
    case SQLITE_DROP_TRIGGER:
    case SQLITE_ALTER_TABLE:
      return unlessReserved(asked.second);
    case SQLITE_REINDEX:
      return {};
    case SQLITE_TRANSACTION:
      // A dump wraps itself in BEGIN and COMMIT, and here it is in a transaction already.
      return asked.first == "ROLLBACK" ? judgeScript(asked) : Ruling{SQLITE_IGNORE};
    case SQLITE_PRAGMA:
      // ALTER TABLE runs the first itself; foreign keys are always on.
      if (asked.first == "quick_check") {
        return {};
      }
      return equalIgnoringCase(asked.first, "foreign_keys") ? Ruling{SQLITE_IGNORE}
                                                            : deny("PRAGMA is not allowed");
    case SQLITE_READ:
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
      // A defensive connection lets only SQLite itself write its schema table.
      return asked.first.starts_with("sqlite_") || asked.first == "pragma_quick_check"
                 ? Ruling()
                 : judgeScript(asked);
    case SQLITE_ATTACH:
    case SQLITE_SAVEPOINT:
    case SQLITE_SELECT:
    case SQLITE_RECURSIVE:
    case SQLITE_FUNCTION:
      return judgeScript(asked);
    default:
      return deny("a schema has tables, indexes, views and triggers, none temporary or virtual");
  }
}

std::string_view textOrNothing(const char* text) {
  return text == nullptr ? "" : text;
}

}  // namespace

struct Guard::Callbacks {
  static int authorize(void* self, int action, const char* first, const char* second,
                       const char* schema, const char* within) {
    Guard& guard = *static_cast<Guard*>(self);
    if (guard.author_ == Author::engine) {
      return SQLITE_OK;
    }
    const Question asked{action, textOrNothing(first), textOrNothing(second),
                         textOrNothing(within)};
    Ruling ruling = guard.author_ == Author::script ? judgeScript(asked) : judgeSchema(asked);
    if (action == SQLITE_CREATE_TABLE && textOrNothing(schema) == "temp") {
      ruling = deny("a master file cannot be temporary");
    }
    if (action == SQLITE_UPDATE) {
      guard.updated_.emplace(asked.first, asked.second);
    }
    if (ruling.answer == SQLITE_DENY) {
      guard.denial_ = std::move(ruling.why);
    }
    return ruling.answer;
  }

  static int progress(void* self) {
    const Guard& guard = *static_cast<Guard*>(self);
    return guard.author_ != Author::engine && guard.pastDeadline() ? 1 : 0;
  }

  static void refuse(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
    constexpr std::size_t most = 1000;
    const std::string_view why =
        textOrNothing(reinterpret_cast<const char*>(sqlite3_value_text(arguments[0])));
    static_cast<Guard*>(sqlite3_user_data(context))->refusal_ =
        why.empty() ? "The script refused it and gave no reason" : printable(why.substr(0, most));
    sqlite3_result_error(context, "refused", -1);
  }

  static void signal(sqlite3_context* context, int count, sqlite3_value** arguments) {
    Guard& guard = *static_cast<Guard*>(sqlite3_user_data(context));
    const auto text = [&](int index) {
      return index < count ? textOrNothing(reinterpret_cast<const char*>(
                                 sqlite3_value_text(arguments[index])))
                           : "";
    };
    try {
      guard.on_signal_(text(0), text(1));
    } catch (const std::exception& error) {
      guard.refusal_ = fmt::format("signal(): {}", error.what());
      sqlite3_result_error(context, "refused", -1);
    }
  }
};

Guard::Scope::Scope(Guard& guard, Author author) : guard_(guard) {
  guard.author_ = author;
  guard.refusal_.reset();
  guard.denial_.clear();
  guard.updated_.clear();
}

Guard::Guard(Database& db) : db_(db) {
  // The first use of a table-valued function declares it, which would count as a schema change.
  db.execute("SELECT 1 FROM json_each('[]'), json_tree('[]')");
  sqlite3_set_authorizer(db.handle(), Callbacks::authorize, this);
  sqlite3_progress_handler(db.handle(), 1000, Callbacks::progress, this);
  sqlite3_create_function(db.handle(), "refuse", 1, SQLITE_UTF8, this, Callbacks::refuse, nullptr,
                          nullptr);
  for (const int count : {1, 2}) {
    sqlite3_create_function(db.handle(), "signal", count, SQLITE_UTF8, this, Callbacks::signal,
                            nullptr, nullptr);
  }
}

Guard::~Guard() {
  sqlite3_set_authorizer(db_.handle(), nullptr, nullptr);
  sqlite3_progress_handler(db_.handle(), 0, nullptr, nullptr);
}

}  // namespace daybook
