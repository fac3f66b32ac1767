#include "engine/books/journal.h"

#include <spdlog/spdlog.h>

#include "engine/values/text.h"

namespace daybook {

void journal(Commit& commit, std::string_view action, std::string_view subject,
             std::string_view detail) {
  commit.db().run("INSERT INTO daybook_journal VALUES (NULL, ?, ?, ?, ?, ?)", commit.now(),
                  commit.actor(), action, subject, detail);
  commit.afterwards([line = fmt::format("{} {} {}{}{}", commit.actor(), action, subject,
                                        detail.empty() ? "" : ": ", detail)] {
    spdlog::info("{}", printable(line));
  });
}

std::string requiredReason(std::string_view reason, std::string_view action) {
  if (trimmed(reason).empty()) {
    fail(ErrorCode::invalid, "give a reason for {}", action);
  }
  return std::string(trimmed(reason));
}

}  // namespace daybook
