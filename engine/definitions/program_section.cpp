#include "engine/definitions/program_section.h"

#include <algorithm>
#include <array>

#include "engine/values/text.h"

namespace daybook {
namespace {

using namespace std::chrono_literals;

void readRun(const Section& section, ProgramDefinition& program) {
  program.command = section.texts("run");
  if (program.command.empty() || program.command.front().empty()) {
    section.problem("run", "must name a program");
    return;
  }
  const std::string name = lowerCase(program.command.front());
  const bool is_library = name.ends_with(".dll") || name.ends_with(".so");
  program.kind = is_library ? ProgramKind::library : ProgramKind::executable;
  if (!is_library) {
    return;
  }
  if (program.command.size() > 1) {
    section.problem("run", "a library takes no arguments of its own");
  }
  program.preload = section.flag("preload").value_or(false);
  program.recycle_after = section.integer("recycle_after", 1, 1'000'000'000).value_or(0);
}

void readUrl(const Section& section, ProgramDefinition& program) {
  program.kind = ProgramKind::http;
  program.url = section.text("url").value_or("http://");
  const std::string url = lowerCase(program.url);
  if ((!url.starts_with("http://") && !url.starts_with("https://")) || hasControlCharacter(url)) {
    section.problem("url", "must start with http:// or https://");
  }
  program.secret_file = section.text("secret_file").value_or("");
  program.ca_file = section.text("ca_file").value_or("");
}

}  // namespace

// Only the keys that suit the kind are asked for, so any other is reported as unknown.
ProgramDefinition readProgram(const Section& section) {
  ProgramDefinition program{.name = section.name()};
  constexpr std::array kinds{"sql", "run", "url", "file", "broker"};
  if (std::ranges::count_if(kinds, [&](const char* key) { return section.has(key); }) != 1) {
    section.problem("", "needs exactly one of sql, run, url, file and broker");
  }
  const bool is_sql = section.has("sql");
  program.timeout = section.duration("timeout").value_or(is_sql ? Duration(5s) : 10min);
  if (const char* key = is_sql ? "sql" : "then"; const auto path = section.text(key)) {
    program.script = section.file(key, *path);
  }
  program.attempts = static_cast<int>(section.integer("attempts", 1, 1'000'000).value_or(5));
  program.backoff = section.duration("backoff").value_or(program.backoff);
  program.idempotent = section.flag("idempotent").value_or(false);
  if (section.has("run")) {
    readRun(section, program);
  } else if (section.has("url")) {
    readUrl(section, program);
  } else if (section.has("file")) {
    program.kind = ProgramKind::file;
    program.file = section.requiredText("file");
    // Its promise is "at least once".
    program.idempotent = true;
  } else if (section.has("broker")) {
    program.kind = ProgramKind::amqp;
    program.broker = section.requiredText("broker");
    program.address = section.requiredText("address");
    program.reply = section.flag("reply").value_or(false);
  }
  return program;
}

}  // namespace daybook
