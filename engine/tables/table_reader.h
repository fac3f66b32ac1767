#pragma once

#include "engine/tables/column.h"
#include "engine/tables/header.h"
#include "engine/tables/row_reader.h"
#include "engine/tables/totals_row.h"

namespace daybook::tables {

// Reads a CSV file as people save it, in flat memory. The file must be seekable: where a cell
// could be read in two ways, a second reader goes ahead to find out which holds for its column.
//
// A row with a fault is passed over and the fault added to `problems`, so nothing that was read
// may be used for good until the end has been reached and `problems` is empty.
class TableReader {
 public:
  // Throws if the file is not text, or lacks a column that is not optional.
  TableReader(const Descriptor& file, const std::vector<WantedColumn>& wanted, TableOptions options,
              Problems& problems);

  bool next();
  std::int64_t row() const { return rows_.number(); }
  // One for each wanted column, valid until the next row: the shortest plain decimal, an ISO date
  // or time, "true" or "false", or trimmed text. Empty for an empty cell or a missing column.
  Cells cells() const { return cells_; }
  std::int64_t bytesRead() const { return rows_.bytesRead(); }

  const Header& header() const { return header_; }
  // One for each wanted column, with its position and the conventions found so far.
  const std::vector<Column>& columns() const { return columns_; }
  // A wanted column's first value, as it is in the file and as it was read.
  using Example = std::pair<std::string, std::string>;
  const Example& example(std::size_t wanted) const { return examples_.at(wanted); }
  std::vector<std::string> ignoredColumns() const;
  // `row 7, column "Unit Price"`
  std::string place(std::size_t wanted) const;

 private:
  void matchColumns(const std::vector<WantedColumn>& wanted);
  bool nextRow();
  bool isData();
  bool hasRightWidth();
  bool mayHaveSplitNumber() const;
  bool readCells();
  void lookAhead(Column& open);
  void complain(std::string_view why);

  const Descriptor& file_;
  TableOptions options_;
  Problems& problems_;
  Header header_;
  RowReader rows_;
  std::optional<RowReader> scout_;
  Column::LookAhead look_ahead_;
  std::vector<Column> columns_;
  std::vector<std::string_view> cells_;
  std::vector<Example> examples_;
  std::vector<int> faults_;
  std::size_t usual_width_ = 0;
  TotalsWatch totals_;
  bool totals_if_last_ = false;
};

}  // namespace daybook::tables
