#include "engine/intake/column_plan.h"
#include "engine/intake/file_source.h"
#include "engine/tables/table_reader.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

// A piece's content is, for each row, its number and then its fields, each ended by a NUL, which
// no cell can hold.
void appendCell(std::string& content, std::string_view cell) {
  content.append(cell) += '\0';
}

std::string_view takeCell(std::string_view& content) {
  const std::string_view cell(content.data());
  content.remove_prefix(cell.size() + 1);
  return cell;
}

// So that "a/b", "c" and "a", "b/c" are two keys.
void appendKeyPart(std::string& key, std::string_view part) {
  for (const char letter : part) {
    if (letter == '/' || letter == '%') {
      key += letter == '/' ? "%2F" : "%25";
    } else {
      key += letter;
    }
  }
}

const TypeDefinition& chosenType(const protocol::FileOptions& options,
                                 const BatchBuilder& builder) {
  const std::vector<TypeDefinition>& types = builder.definitions().types;
  if (!options.type && types.size() != 1) {
    fail(ErrorCode::usage, "say with --type what the rows are; the types are {}", namesOf(types));
  }
  return options.type ? builder.typeNamed(*options.type) : types.front();
}

class CsvSource final : public FileSource {
 public:
  CsvSource(const Descriptor& file, const protocol::FileOptions& options,
            const BatchBuilder& builder)
      : file_(file),
        options_(options),
        site_(builder.definitions().site),
        type_(chosenType(options, builder)),
        plan_(type_, options) {}

  void read(Problems& problems, const Take& take) override;
  void build(BatchBuilder& builder, const Piece& piece) const override;
  std::string placeName(std::int64_t place) const override { return fmt::format("row {}", place); }
  bool groups() const override { return !options_.group_by.empty(); }
  std::vector<std::string> ignoredColumns() const override { return reader_->ignoredColumns(); }
  void describe(protocol::FilePreview& preview) const override;

 private:
  void makeKey(std::string& key, std::int64_t count) const;
  std::optional<Date> dateOfRow() const;

  const Descriptor& file_;
  const protocol::FileOptions& options_;
  const SiteDefinition& site_;
  const TypeDefinition& type_;
  ColumnPlan plan_;
  std::optional<tables::TableReader> reader_;
};

void CsvSource::read(Problems& problems, const Take& take) {
  tables::TableReader& reader = reader_.emplace(
      file_, plan_.wanted,
      tables::TableOptions{options_.encoding, options_.decimal_mark, options_.date_order,
                           site_.currency, site_.money_decimals},
      problems);
  Piece::Facts facts;
  std::string key;
  std::string content;
  const auto hand_over = [&] {
    if (!content.empty()) {
      take({facts, key, content}, reader.bytesRead());
      content.clear();
    }
  };
  std::string next_key;
  for (std::int64_t count = 1; reader.next(); ++count) {
    makeKey(next_key, count);
    const std::optional<Date> date = dateOfRow();
    // A piece past the limit is refused when it is built.
    if (!groups() || next_key != key || date != facts.date ||
        content.size() > 2 * limits::transaction_bytes) {
      hand_over();
      key.swap(next_key);
      facts = {.place = reader.row(), .date = date};
    }
    appendInteger(content, reader.row());
    content += '\0';
    for (const std::string_view cell : reader.cells().first(type_.fields.size())) {
      appendCell(content, cell);
    }
  }
  hand_over();
}

void CsvSource::makeKey(std::string& key, std::int64_t count) const {
  key.clear();
  if (options_.batch) {
    key.append(*options_.batch) += '/';
    appendInteger(key, count);
  } else if (plan_.key.size() == 1) {
    key = reader_->cells()[plan_.key.front()];
  } else {
    for (const std::size_t column : plan_.key) {
      appendKeyPart(key, reader_->cells()[column]);
      key += '/';
    }
    key.pop_back();
  }
}

// A time with an offset is an instant, and belongs to the day that it was at the site.
std::optional<Date> CsvSource::dateOfRow() const {
  if (!plan_.date) {
    return options_.date;
  }
  const DateTime time = DateTime::parse(reader_->cells()[*plan_.date]);
  try {
    return time.offset ? site_.time_zone.dateAt(time.instant()) : time.date;
  } catch (const Error& error) {
    throw error.at(reader_->place(*plan_.date));
  }
}

void CsvSource::build(BatchBuilder& builder, const Piece& piece) const {
  std::string_view row;
  try {
    builder.begin(type_);
    for (std::string_view content = piece.content; !content.empty();) {
      row = takeCell(content);
      for (std::size_t field = 0; field < type_.fields.size(); ++field) {
        builder.set(field, takeCell(content));
      }
      builder.endLine();
    }
    row = {};
    builder.end({.key = piece.key, .date = piece.facts.date, .is_group = groups()});
  } catch (const Error& error) {
    throw error.at(row.empty() ? placeName(piece.facts.place) : fmt::format("row {}", row));
  }
}

void CsvSource::describe(protocol::FilePreview& preview) const {
  const tables::Header header =
      reader_ ? reader_->header() : tables::findHeader(file_, options_.encoding);
  for (std::size_t index = 0; index < plan_.wanted.size(); ++index) {
    const tables::WantedColumn& wanted = plan_.wanted[index];
    protocol::ColumnReading reading{.kind = wanted.kind, .optional = wanted.optional};
    if (index < type_.fields.size()) {
      reading.field = type_.fields[index].name;
    }
    if (const auto found = header.find(wanted.name); !found.empty()) {
      reading.column = header.names[found.front()];
    }
    if (reader_) {
      const tables::Column& column = reader_->columns()[index];
      std::tie(reading.example, reading.read_as) = reader_->example(index);
      reading.open = column.leftOpen();
      if (tables::isSettled(column.conventions()) && column.holdsDates()) {
        reading.date_order = tables::firstOf<DateOrder>(column.conventions());
      } else if (tables::isSettled(column.conventions())) {
        reading.decimal_mark = tables::firstOf<DecimalMark>(column.conventions());
      }
    }
    preview.columns.push_back(std::move(reading));
  }
}

}  // namespace

std::unique_ptr<FileSource> csvSource(const Descriptor& file, const protocol::FileOptions& options,
                                      const BatchBuilder& builder) {
  return std::make_unique<CsvSource>(file, options, builder);
}

}  // namespace daybook::intake
