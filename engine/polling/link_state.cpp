#include "engine/polling/link_state.h"

#include <xxhash.h>

#include "engine/books/sha256.h"
#include "engine/protocol/codec.h"

namespace daybook::polling {

std::optional<LinkState> findLinkState(Database& db, std::string_view link) {
  const auto json = db.value<std::string>("SELECT state FROM daybook_links WHERE name = ?", link);
  return json ? std::optional(protocol::fromJson<LinkState>(*json)) : std::nullopt;
}

LinkState readLinkState(Database& db, std::string_view link) {
  std::optional<LinkState> state = findLinkState(db, link);
  if (!state) {
    fail(ErrorCode::not_found, "there is no link {}", cited(link));
  }
  return std::move(*state);
}

void writeLinkState(Database& db, std::string_view link, const LinkState& state) {
  db.run(
      "INSERT INTO daybook_links VALUES (?1, ?2) ON CONFLICT DO UPDATE SET state = ?2 WHERE state "
      "<> ?2",
      link, protocol::toJson(state));
}

bool isFirstTime(Database& db, std::string_view link, std::int64_t mark) {
  db.run("INSERT OR IGNORE INTO daybook_link_marks VALUES (?, ?)", link, mark);
  return db.changes() > 0;
}

// With its time in it, a mark stands for all the history before it too.
std::optional<Point> pointAt(Database& db, std::int64_t position) {
  if (position == 0) {
    return Point();
  }
  const auto text = db.value<std::string>(
      "SELECT printf('%d %d %s %s %s %s', position, logged_at, entry, type, key, data) "
      "FROM daybook_log WHERE position = ?",
      position);
  return text ? std::optional(Point{position, markOf(*text)}) : std::nullopt;
}

std::int64_t markOf(std::string_view text) {
  return static_cast<std::int64_t>(XXH3_64bits(text.data(), text.size()) >> 1U) | 1;
}

std::int64_t randomId() {
  return markOf(randomBytes(16));
}

}  // namespace daybook::polling
