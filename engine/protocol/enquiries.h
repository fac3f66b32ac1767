#pragma once

#include "engine/protocol/route.h"

// What support staff and auditors ask of the books.
namespace daybook::protocol {

struct Match {
  std::string type;
  std::string key;
  std::string origin;
  WorkState state = WorkState::waiting;
  Amount amount;
};
BOOST_DESCRIBE_STRUCT(Match, (), (type, key, origin, state, amount))

// A search reads a bounded slice, so a page may be short or empty and still have a `next`.
struct Matches {
  std::vector<Match> matches;
  std::optional<std::int64_t> next;
};
BOOST_DESCRIBE_STRUCT(Matches, (), (matches, next))

struct SearchTransactions {
  static constexpr Route route{Method::get, "/v1/search", Right::view,
                               "Find transactions in any state by text in the key or any value"};
  using Response = Matches;
  std::string text;
  // The `next` of the page before. The unfinished come first, then the rest, newest first.
  std::optional<std::int64_t> after;
  std::int64_t limit = 20;
};
BOOST_DESCRIBE_STRUCT(SearchTransactions, (), (text, after, limit))

struct ExportColumn {
  std::string name;
  // The engine wrote its digits. Any other column may hold whatever a user typed.
  bool is_number = false;
};
BOOST_DESCRIBE_STRUCT(ExportColumn, (), (name, is_number))

struct ExportPage {
  std::vector<ExportColumn> columns;
  std::vector<std::vector<std::string>> rows;
  std::optional<std::int64_t> next;
};
BOOST_DESCRIBE_STRUCT(ExportPage, (), (columns, rows, next))

BOOST_DEFINE_ENUM_CLASS(Book, register_, journal)

// engine/client/book_export.h runs the whole exchange.
struct ExportBook {
  static constexpr Route route{Method::get, "/v1/export/{book}", Right::view,
                               "Page through the register or the journal, oldest first"};
  using Response = ExportPage;
  Book book = Book::register_;
  // Business days for the register, and days of the site's calendar for the journal.
  std::optional<Date> from;
  std::optional<Date> to;
  // The `next` of the page before.
  std::int64_t after = 0;
};
BOOST_DESCRIBE_STRUCT(ExportBook, (), (book, from, to, after))

struct LogLine {
  // Where it starts in the file.
  std::int64_t offset = 0;
  Instant at;
  // "info", "warning", "error"
  std::string level;
  std::string text;
};
BOOST_DESCRIBE_STRUCT(LogLine, (), (offset, at, level, text))

struct ReadLog {
  static constexpr Route route{Method::get, "/v1/log", Right::view,
                               "Give the end of the engine's log file, newest first"};
  using Response = std::vector<LogLine>;
};
BOOST_DESCRIBE_STRUCT(ReadLog, (), ())

}  // namespace daybook::protocol
