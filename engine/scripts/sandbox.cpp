#include "engine/scripts/sandbox.h"

#include <sqlite3.h>

#include "engine/scripts/schema_files.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

constexpr Duration early_time = 50ms;
constexpr std::size_t most_signals = 100'000;

bool breaksForeignKey(Database& db) {
  int unresolved = 0;
  int unused = 0;
  sqlite3_db_status(db.handle(), SQLITE_DBSTATUS_DEFERRED_FKS, &unresolved, &unused, 0);
  return unresolved != 0;
}

}  // namespace

struct Sandbox::Hook {
  using ReadColumn = int (*)(sqlite3*, int, sqlite3_value**);

  static bool readImage(sqlite3* connection, ReadColumn read, const Master& master,
                        sqlite3_int64 rowid, std::span<Value> image) {
    for (std::size_t column = 0; column < master.columns.size(); ++column) {
      sqlite3_value* value = nullptr;
      if (read(connection, static_cast<int>(column), &value) != SQLITE_OK) {
        return false;
      }
      image[column] = valueOf(value);
      // SQLite stores a whole REAL as an integer.
      if (master.columns[column].kind == FieldKind::decimal && !image[column].isNull()) {
        image[column] = Value::ofReal(sqlite3_value_double(value));
      }
    }
    image.back() = Value::ofInteger(rowid);
    return true;
  }

  static void beforeChange(void* self, sqlite3* connection, int operation, const char* /*schema*/,
                           const char* table, sqlite3_int64 old_rowid, sqlite3_int64 new_rowid) {
    Sandbox& sandbox = *static_cast<Sandbox*>(self);
    if (!sandbox.capturing_ || sandbox.capture_fault_ != nullptr) {
      return;
    }
    const Master* master = findNamed(sandbox.masters_, table);
    if (master == nullptr) {
      return;
    }
    const std::size_t width = master->columns.size() + 1;
    const auto before = std::span(sandbox.images_).first(operation == SQLITE_INSERT ? 0 : width);
    const auto after = std::span(sandbox.images_).last(operation == SQLITE_DELETE ? 0 : width);
    if ((!before.empty() &&
         !readImage(connection, sqlite3_preupdate_old, *master, old_rowid, before)) ||
        (!after.empty() &&
         !readImage(connection, sqlite3_preupdate_new, *master, new_rowid, after))) {
      sandbox.capture_fault_ = "A changed record could not be read for the audit trail";
      return;
    }
    sandbox.changes_.add(*master, before, after);
    if (sandbox.changes_.bytes() > limits::audit_bytes) {
      sandbox.capture_fault_ = "Its audit trail would be larger than 64 MiB";
      sandbox.guard_.setDeadline({});
    }
  }
};

Sandbox::Sandbox(Store& store, Catalog& catalog, Books& books)
    : catalog_(catalog), books_(books), guard_(store.writer.db()) {
  store.writer.join(*this);
  sqlite3_preupdate_hook(guard_.db().handle(), Hook::beforeChange, this);
  guard_.onSignal([this](std::string_view name, std::string_view data) {
    keep({std::string(name), std::string(data)});
  });
  catalog.onApply([this](Commit& commit, const Definitions& previous, auto& /*changes*/) {
    applySchema(guard_, previous, *catalog_.current());
    adopt(commit.db());
    for (const ProgramDefinition& program : definitions_->programs) {
      if (program.script) {
        const Script compiles(guard_, *program.script, {.any_name = true});
      }
    }
  });
}

Sandbox::~Sandbox() {
  sqlite3_preupdate_hook(guard_.db().handle(), nullptr, nullptr);
}

void Sandbox::reload(Database& db) {
  if (definitions_ != catalog_.current()) {
    adopt(db);
  }
}

void Sandbox::adopt(Database& db) {
  changes_.clear();
  scripts_.clear();
  masters_ = readMasters(db, *catalog_.current());
  for (const Master& master : masters_) {
    images_.resize(std::max(images_.size(), 2 * (master.columns.size() + 1)));
  }
  definitions_ = catalog_.current();
}

void Sandbox::keep(Signal signal) {
  if (!capturing_) {
    fail(ErrorCode::refused, "a schema file cannot raise events");
  }
  for (const ChangeSink* sink : sinks_) {
    sink->check(signal);
  }
  signal_bytes_ += signal.data.size();
  if (signals_.size() >= most_signals || signal_bytes_ > limits::audit_bytes) {
    fail(ErrorCode::too_large, "a script may raise 100,000 signals at most, of 64 MiB in all");
  }
  signals_.push_back(std::move(signal));
}

Script& Sandbox::compile(const void* user, const ProgramDefinition& program,
                         Vocabulary vocabulary) {
  vocabulary.has_result = program.kind != ProgramKind::sql;
  return scripts_.try_emplace(user, guard_, program.script.value_or(SourceFile()), vocabulary)
      .first->second;
}

std::optional<std::string> Sandbox::run(Database& db, Duration timeout,
                                        const std::function<void()>& work) {
  std::optional<std::string> failure;
  guard_.setDeadline(std::chrono::steady_clock::now() + timeout);
  capture_fault_ = nullptr;
  capturing_ = true;
  const std::unique_ptr<bool, void (*)(bool*)> stop(&capturing_, [](bool* on) { *on = false; });
  try {
    work();
    if (breaksForeignKey(db)) {
      failure = "FOREIGN KEY constraint failed";
    }
  } catch (const Error& error) {
    if (error.code() == ErrorCode::unavailable) {
      throw;
    }
    failure = guard_.pastDeadline()
                  ? fmt::format("Its script ran for more than {}, and was stopped",
                                describeDuration(timeout))
                  : error.what();
  }
  return capture_fault_ != nullptr ? capture_fault_ : failure;
}

std::optional<std::string> Sandbox::attempt(Commit& commit, const Terms& terms,
                                            const std::function<void()>& work) {
  Database& db = commit.db();
  changes_.clear();
  signals_.clear();
  signal_bytes_ = 0;
  if (!commit.redone()) {
    verdicts_.clear();
  }
  costly_ = verdicts_.contains(terms.subject);
  if (costly_) {
    return verdicts_[terms.subject];
  }
  const bool early = terms.mode == Terms::Mode::early;
  const bool saved = careful_ || terms.mode == Terms::Mode::trial;
  if (saved) {
    db.run("SAVEPOINT attempt");
  }
  std::optional<std::string> failure =
      run(db, early ? std::min(terms.timeout, early_time) : terms.timeout, work);
  if (failure) {
    const bool slow = guard_.pastDeadline();
    const bool untidy = changes_.size() > 0 || capture_fault_ != nullptr;
    if (!db.inTransaction() || (slow && (early || (untidy && !saved)))) {
      if (!early) {
        verdicts_[terms.subject] = *failure;
      }
      throw Redo();
    }
    if (untidy && !saved) {
      careful_ = true;
      throw Redo();
    }
    needed_care_ = needed_care_ || untidy;
    changes_.clear();
  }
  if (saved && (failure || terms.mode == Terms::Mode::trial)) {
    db.run("ROLLBACK TO attempt");
  }
  if (saved) {
    db.run("RELEASE attempt");
  }
  return failure;
}

LogPosition Sandbox::record(Commit& commit, LogEntryKind kind, const Booking& entry) {
  audit_.clear();
  changes_.appendAudit(audit_);
  const LogPosition position = books_.log.append(commit, kind, entry, audit_);
  for (ChangeSink* sink : sinks_) {
    sink->take(commit, changes_, signals_);
  }
  return position;
}

Duration scriptTimeout(const ProgramDefinition& program) {
  return program.kind == ProgramKind::sql ? program.timeout : Duration(5s);
}

}  // namespace daybook
