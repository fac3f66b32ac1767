#pragma once

#include <span>
#include <vector>

#include "engine/tables/text_source.h"
#include "engine/values/error.h"

struct csv_parser;

namespace daybook::tables {

using Cells = std::span<const std::string_view>;

// Splits a file into rows of cells, with no space around them. It passes over empty rows.
class RowReader {
 public:
  RowReader(const Descriptor& file, const std::optional<std::string>& encoding, char separator);
  ~RowReader();

  // Throws where the quoting is broken, since nothing after that can be trusted.
  bool next();
  // These are valid until the next row.
  Cells cells() const { return cells_; }
  // From 1, empty rows included, as a spreadsheet numbers them.
  std::int64_t number() const { return number_; }
  // False only for a last row with no line end after it.
  bool ended() const { return !at_end_; }
  std::int64_t bytesRead() const { return source_.bytesRead(); }

 private:
  struct ParsedRow {
    std::int64_t number = 0;
    // An index into `cell_ends_`.
    std::size_t end = 0;
  };

  static void onCell(void* text, std::size_t size, void* reader);
  static void onRowEnd(int letter, void* reader);
  void dropRowsRead();
  void parse(std::string_view text);
  void parseNextPiece();
  void stop(ErrorCode code, std::string_view why);
  std::size_t startOfCell(std::size_t cell) const { return cell == 0 ? 0 : cell_ends_[cell - 1]; }
  std::size_t startOfRow(std::size_t row) const { return row == 0 ? 0 : rows_[row - 1].end; }

  TextSource source_;
  std::unique_ptr<csv_parser> parser_;
  // The rows of one piece of the file, and then the start of a row that is still incomplete.
  std::string text_;
  std::vector<std::size_t> cell_ends_;
  std::vector<ParsedRow> rows_;
  std::int64_t rows_parsed_ = 0;
  bool after_return_ = false;
  bool at_end_ = false;
  // Held back until the rows before it have been read.
  std::optional<Error> fault_;

  std::size_t next_row_ = 0;
  std::vector<std::string_view> cells_;
  std::int64_t number_ = 0;
};

// Without the spaces around it, of the kinds that spreadsheets and web pages leave.
std::string_view unpadded(std::string_view text);

}  // namespace daybook::tables
