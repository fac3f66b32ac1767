#include "engine/tables/row_reader.h"

#include <csv.h>

#include <array>

#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

// As many as a spreadsheet has.
constexpr std::size_t most_columns = 16'384;

constexpr unsigned char lenient = CSV_REPALL_NL;
constexpr unsigned char strict = CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI;

bool isGraphicAscii(char letter) {
  return letter > ' ' && letter <= '~';
}

}  // namespace

std::string_view unpadded(std::string_view text) {
  // No-break, narrow, thin, ideographic and zero-width spaces, and a stray byte-order mark.
  static constexpr std::array<std::string_view, 6> spaces{"\u00a0", "\u202f", "\u2009",
                                                          "\u3000", "\u200b", "\ufeff"};
  while (!text.empty() && !(isGraphicAscii(text.front()) && isGraphicAscii(text.back()))) {
    const std::size_t before = text.size();
    text = trimmed(text);
    for (const std::string_view space : spaces) {
      text.remove_prefix(text.starts_with(space) ? space.size() : 0);
      text.remove_suffix(text.ends_with(space) ? space.size() : 0);
    }
    if (text.size() == before) {
      break;
    }
  }
  return text;
}

RowReader::RowReader(const Descriptor& file, const std::optional<std::string>& encoding,
                     char separator)
    : source_(file, encoding), parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), strict);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), 64 * limits::kibibyte);
}

RowReader::~RowReader() {
  csv_free(parser_.get());
}

bool RowReader::next() {
  while (next_row_ == rows_.size()) {
    if (fault_) {
      throw Error(*fault_);
    }
    if (at_end_) {
      return false;
    }
    dropRowsRead();
    parseNextPiece();
  }
  cells_.clear();
  for (std::size_t cell = startOfRow(next_row_); cell < rows_[next_row_].end; ++cell) {
    cells_.emplace_back(text_.data() + startOfCell(cell), cell_ends_[cell] - startOfCell(cell));
  }
  number_ = rows_[next_row_++].number;
  return true;
}

void RowReader::onCell(void* text, std::size_t size, void* reader) {
  auto& self = *static_cast<RowReader*>(reader);
  self.text_.append(unpadded({static_cast<const char*>(text), size}));
  self.cell_ends_.push_back(self.text_.size());
}

void RowReader::onRowEnd(int letter, void* reader) {
  auto& self = *static_cast<RowReader*>(reader);
  const std::size_t first = self.startOfRow(self.rows_.size());
  const bool second_half = self.after_return_ && letter == '\n' && first == self.cell_ends_.size();
  self.after_return_ = letter == '\r';
  self.rows_parsed_ += second_half ? 0 : 1;
  if (self.startOfCell(first) == self.text_.size()) {
    self.cell_ends_.resize(first);
  } else {
    self.rows_.push_back({self.rows_parsed_, self.cell_ends_.size()});
  }
}

void RowReader::dropRowsRead() {
  const std::size_t cells = startOfRow(rows_.size());
  const std::size_t bytes = startOfCell(cells);
  text_.erase(0, bytes);
  cell_ends_.erase(cell_ends_.begin(), cell_ends_.begin() + static_cast<std::ptrdiff_t>(cells));
  for (std::size_t& end : cell_ends_) {
    end -= bytes;
  }
  rows_.clear();
  next_row_ = 0;
}

void RowReader::parseNextPiece() {
  if (text_.size() + parser_->entry_pos > limits::transaction_bytes) {
    stop(ErrorCode::too_large, "is longer than 4 MiB; is a closing quote missing?");
  } else if (cell_ends_.size() > most_columns) {
    stop(ErrorCode::too_large, "has more than 16,384 columns");
  } else if (const std::string_view text = source_.next(); !text.empty()) {
    parse(text);
  } else {
    at_end_ = true;
    if (csv_fini(parser_.get(), onCell, onRowEnd, this) != 0) {
      stop(ErrorCode::invalid, "has a quote that is never closed");
    }
  }
}

// The strict mode notices a lost closing quote, which would swallow the rows after it. It also
// stops at the harmless inch sign of an unquoted `7" FRAME`, so that one letter is let through.
void RowReader::parse(std::string_view text) {
  csv_parser* parser = parser_.get();
  while (true) {
    text.remove_prefix(csv_parse(parser, text.data(), text.size(), onCell, onRowEnd, this));
    if (text.empty()) {
      return;
    }
    if (csv_error(parser) != CSV_EPARSE) {
      throw std::bad_alloc();
    }
    if (parser->quoted != 0) {
      stop(ErrorCode::invalid,
           "has a quoted value with text after its closing quote; close the quote, or double "
           "each quote within the value");
      return;
    }
    parser->status = CSV_SUCCESS;
    csv_set_opts(parser, lenient);
    text.remove_prefix(csv_parse(parser, text.data(), 1, onCell, onRowEnd, this));
    csv_set_opts(parser, strict);
  }
}

void RowReader::stop(ErrorCode code, std::string_view why) {
  fault_.emplace(code, fmt::format("row {} {}", rows_parsed_ + 1, why));
}

}  // namespace daybook::tables
