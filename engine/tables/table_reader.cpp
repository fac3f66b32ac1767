#include "engine/tables/table_reader.h"

#include <algorithm>

#include "engine/values/text.h"

namespace daybook::tables {
namespace {

// So that a column which is wrong throughout leaves room in the list for the others.
constexpr int faults_a_column = 10;

constexpr std::string_view totals_complaint =
    "is a totals row, which would count everything twice; delete it";

std::vector<std::string> namesOf(const std::vector<WantedColumn>& wanted) {
  std::vector<std::string> names(wanted.size());
  std::ranges::transform(wanted, names.begin(), &WantedColumn::name);
  return names;
}

std::string_view cellOf(const Column& column, Cells cells) {
  const auto position = column.position();
  return position && *position < cells.size() ? cells[*position] : std::string_view();
}

std::string citedNames(const Header& header) {
  constexpr std::size_t most = 30;
  std::vector<std::string> names(std::min(header.names.size(), most));
  std::transform(header.names.begin(), header.names.begin() + std::ssize(names), names.begin(),
                 cited);
  return joined(names) + (header.names.size() > most ? " and more" : "");
}

}  // namespace

TableReader::TableReader(const Descriptor& file, const std::vector<WantedColumn>& wanted,
                         TableOptions options, Problems& problems)
    : file_(file),
      options_(std::move(options)),
      problems_(problems),
      header_(findHeader(file, options_.encoding, namesOf(wanted))),
      rows_(file, options_.encoding, header_.separator),
      look_ahead_([this](Column& open) { lookAhead(open); }),
      cells_(wanted.size()),
      examples_(wanted.size()),
      faults_(wanted.size()),
      totals_(header_.names.size()) {
  matchColumns(wanted);
  // Rows of data above a header that was pasted in further down are no title.
  while (rows_.next() && rows_.number() < header_.row) {
    const Cells above = rows_.cells();
    const auto readable = [&](const Column& column) {
      try {
        return Column(column).read(cellOf(column, above), 0, [](Column&) {}).has_value();
      } catch (const Error&) {
        return false;
      }
    };
    const auto typed = [&](const Column& column) {
      return column.holdsNumbers() && !cellOf(column, above).empty();
    };
    if (columns_.size() > 2 && std::ranges::any_of(columns_, typed) &&
        std::ranges::all_of(columns_, readable)) {
      complain(fmt::format("looks like data, but is above the header in row {}", header_.row));
    }
  }
}

void TableReader::matchColumns(const std::vector<WantedColumn>& wanted) {
  std::vector<std::string> missing;
  for (const WantedColumn& column : wanted) {
    const std::vector<std::size_t> found = header_.find(column.name);
    if (found.size() > 1) {
      problems_.add({ErrorCode::invalid,
                     fmt::format("row {}: columns {} and {} are both named {}; rename one",
                                 header_.row, found[0] + 1, found[1] + 1, cited(column.name))});
    } else if (found.empty() && (!column.optional || column.must_exist)) {
      missing.push_back(cited(column.name));
    }
    columns_.emplace_back(column, found.empty() ? std::nullopt : std::optional(found.front()),
                          options_);
  }
  if (!missing.empty()) {
    problems_.add(
        {ErrorCode::invalid, fmt::format("there is no column for {}; the header, in row {}, has {}",
                                         joined(missing), header_.row, citedNames(header_))});
  }
  problems_.throwIfAny();
}

bool TableReader::next() {
  while (nextRow()) {
    if (isData() && hasRightWidth() && readCells()) {
      return true;
    }
  }
  if (std::exchange(totals_if_last_, false)) {
    complain(totals_complaint);
  }
  return false;
}

bool TableReader::nextRow() {
  try {
    return rows_.next();
  } catch (const Error& fatal) {
    problems_.add(fatal);
  }
  problems_.throwIfAny();
  return false;
}

bool TableReader::isData() {
  const Cells raw = rows_.cells();
  // Files that were joined end to end repeat their header.
  if (raw.size() >= header_.names.size() &&
      std::ranges::equal(raw.first(header_.names.size()), header_.names)) {
    return false;
  }
  const TotalsWatch::Verdict verdict = totals_.judge(raw);
  totals_if_last_ = verdict == TotalsWatch::Verdict::totals_if_last;
  const auto lacking = [&](const Column& column) {
    return !column.wanted().optional && cellOf(column, raw).empty();
  };
  if (verdict == TotalsWatch::Verdict::totals ||
      (totals_if_last_ && std::ranges::any_of(columns_, lacking))) {
    totals_if_last_ = false;
    complain(totals_complaint);
    return false;
  }
  return true;
}

bool TableReader::hasRightWidth() {
  const Cells raw = rows_.cells();
  const std::size_t named = header_.names.size();
  if (usual_width_ == 0) {
    usual_width_ = raw.size();
  }
  if (raw.size() < std::min(named, usual_width_) && !rows_.ended()) {
    complain(
        fmt::format("stops after {} of {} values; was the file cut short?", raw.size(), named));
    return false;
  }
  const auto required_later = [](const Column& column) {
    return !column.wanted().optional && column.position() > 0;
  };
  if (std::ranges::all_of(raw.subspan(1), &std::string_view::empty) &&
      std::ranges::count_if(columns_, required_later) > 1) {
    complain(
        fmt::format("has nothing but {}; if that is a note, delete the row", cited(raw.front())));
    return false;
  }
  if (raw.size() > named && (!std::ranges::all_of(raw.subspan(named), &std::string_view::empty) ||
                             mayHaveSplitNumber())) {
    complain(
        fmt::format("has {} values, but the header names {}; put quotes around a value that "
                    "contains {}",
                    raw.size(), named, cited({&header_.separator, 1})));
    return false;
  }
  return true;
}

// An unquoted 1,234 pushes the cells after it along, which goes unseen if the last is empty.
bool TableReader::mayHaveSplitNumber() const {
  const Cells raw = rows_.cells();
  const auto split_after = [&](const Column& column) {
    if (!column.holdsNumbers() || cellOf(column, raw).empty()) {
      return false;
    }
    const std::string_view after = raw[*column.position() + 1];
    return !after.empty() && after.find_first_not_of("0123456789.") == std::string_view::npos;
  };
  return header_.separator == ',' && raw.size() == std::max(header_.width, usual_width_) + 1 &&
         std::ranges::any_of(columns_, split_after);
}

bool TableReader::readCells() {
  const Cells raw = rows_.cells();
  bool good = true;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    if (faults_[index] > faults_a_column) {
      good = false;
      continue;
    }
    const std::string_view given = cellOf(column, raw);
    const bool first = examples_[index].first.empty();
    if (first) {
      examples_[index].first = given;
    }
    try {
      const auto cell = column.read(given, row(), look_ahead_);
      good = good && cell;
      cells_[index] = cell.value_or("");
      if (first) {
        examples_[index].second = cells_[index];
      }
      if (column.holdsNumbers() && !cells_[index].empty()) {
        totals_.add(*column.position(), cells_[index]);
      }
    } catch (const Error& error) {
      good = false;
      const Error enough(error.code(), "another fault; the rest of this column was not checked");
      problems_.add((++faults_[index] > faults_a_column ? enough : error).at(place(index)));
    }
  }
  totals_.endRow();
  return good;
}

void TableReader::lookAhead(Column& open) {
  if (!scout_) {
    scout_.emplace(file_, options_.encoding, header_.separator);
  }
  try {
    while (!isSettled(open.conventions()) && scout_->next()) {
      if (scout_->number() < row()) {
        continue;
      }
      for (Column& column : columns_) {
        column.observe(cellOf(column, scout_->cells()), scout_->number());
      }
    }
  } catch (const Error&) {
    // The first reader reports it on getting there.
    return;
  }
  // A column that shows nothing follows the others of its sort, if they agree.
  ConventionSet shared = open.conventions();
  for (const Column& other : columns_) {
    if (open.holdsDates() ? other.holdsDates() : other.holdsNumbers()) {
      shared &= other.conventions();
    }
  }
  open.prefer(shared);
  // In a plain comma-separated file, 2.550 is just what it seems wherever three decimals are in
  // use.
  const FieldKind kind = open.wanted().kind;
  if (header_.separator == ',' && shared != 0 &&
      cellOf(open, rows_.cells()).find(',') == std::string_view::npos &&
      (kind == FieldKind::decimal || (kind == FieldKind::money && options_.money_decimals >= 3))) {
    open.prefer(only(DecimalMark::point));
  }
}

std::vector<std::string> TableReader::ignoredColumns() const {
  std::vector<std::string> ignored;
  for (std::size_t position = 0; position < header_.names.size(); ++position) {
    if (!header_.names[position].empty() &&
        std::ranges::find(columns_, position, &Column::position) == columns_.end()) {
      ignored.push_back(header_.names[position]);
    }
  }
  return ignored;
}

std::string TableReader::place(std::size_t wanted) const {
  const Column& column = columns_.at(wanted);
  return fmt::format(
      "row {}, column {}", row(),
      cited(column.position() ? header_.names[*column.position()] : column.wanted().name));
}

void TableReader::complain(std::string_view why) {
  problems_.add({ErrorCode::invalid, fmt::format("row {} {}", row(), why)});
}

}  // namespace daybook::tables
