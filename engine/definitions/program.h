#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/values/names.h"
#include "engine/values/time.h"

namespace daybook {

BOOST_DEFINE_ENUM_CLASS(ProgramKind, sql, executable, library, http, file, amqp)

// A file of the definitions, by its path from the site's folder.
struct SourceFile {
  std::string path;
  std::string text;

  bool operator==(const SourceFile&) const = default;
};

struct ProgramDefinition {
  std::string name;
  ProgramKind kind = ProgramKind::sql;
  // The SQL program itself, or an outside program's `then`.
  std::optional<SourceFile> script;
  Duration timeout{};

  // An executable or library as `run` names it, followed by an executable's own arguments.
  std::vector<std::string> command;
  std::string url;
  // Paths from the site's folder; empty if not given.
  std::string secret_file;
  std::string ca_file;
  std::string file;
  std::string broker;
  std::string address;
  // Whether a message through the broker is answered.
  bool reply = false;

  int attempts = 5;
  Duration backoff = std::chrono::seconds(1);
  bool idempotent = false;
  bool preload = false;
  // 0 is never.
  std::int64_t recycle_after = 0;

  bool operator==(const ProgramDefinition&) const = default;
};

}  // namespace daybook
