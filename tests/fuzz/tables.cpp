// A CSV file: each cell that comes out is plain enough for a transaction.
#include "engine/tables/sample.h"
#include "engine/tables/table_reader.h"
#include "engine/values/number.h"
#include "engine/values/text.h"
#include "engine/values/time.h"
#include "tests/fuzz/fuzz.h"

void daybook::fuzz::tryInput(std::string_view input) {
  const std::vector<tables::WantedColumn> wanted{
      {"a", FieldKind::text, true},    {"b", FieldKind::integer, true},
      {"c", FieldKind::money, true},   {"d", FieldKind::datetime, true},
      {"e", FieldKind::boolean, true}, {"f", FieldKind::decimal, true},
      {"g", FieldKind::date, true}};
  const Descriptor file = tables::memoryFile(input);
  tables::proposeKeys(tables::sampleTable(tables::memoryFile(input), std::nullopt));
  Problems problems;
  for (tables::TableReader reader(file, wanted, {.currency = "GBP"}, problems); reader.next();) {
    const auto cells = reader.cells();
    require(isUtf8(cells[0]), "text is UTF-8");
    surely([&] { return cells[1].empty() ? 0 : parseScaled(cells[1], 0); });
    surely([&] { return cells[2].empty() ? 0 : parseScaled(cells[2], 2); });
    surely([&] { return cells[3].empty() ? DateTime() : DateTime::parse(cells[3]); });
    surely([&] { return cells[5].empty() ? "" : parseDecimal(cells[5]); });
    surely([&] { return cells[6].empty() ? Date() : Date::parse(cells[6]); });
  }
}
