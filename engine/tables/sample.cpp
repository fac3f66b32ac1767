#include "engine/tables/sample.h"

#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <unordered_set>

#include "engine/tables/date_cell.h"
#include "engine/tables/header.h"
#include "engine/tables/number_cell.h"
#include "engine/tables/row_reader.h"
#include "engine/tables/totals_row.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

constexpr std::int64_t bytes_sampled = 2 * limits::mebibyte;

std::vector<std::string> wordsOf(std::string_view name) {
  static const QRegularExpression boundary(QStringLiteral(
      R"([^\p{L}\p{M}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}))"));
  std::vector<std::string> words;
  for (const QString& word : QString::fromUtf8(name).split(boundary, Qt::SkipEmptyParts)) {
    // Other scripts lose too much without their marks.
    const std::string folded = foldedName(word.toStdString());
    const bool latin =
        std::ranges::all_of(folded, [](char letter) { return (letter & 0x80) == 0; });
    words.push_back(latin ? folded : word.toCaseFolded().toStdString());
  }
  return words;
}

// The column that has the number of one of those things: "Receipt", "Invoice No", "order_id".
const SampledColumn* numberOf(const Sample& sample,
                              std::initializer_list<std::string_view> things) {
  for (const std::string_view thing : things) {
    for (const SampledColumn& column : sample.columns) {
      const std::string name = foldedName(column.name);
      const auto is = [&](const char* ending) { return name == foldedName(thing) + ending; };
      if (!thing.empty() && !column.optional &&
          (column.kind == FieldKind::text || column.kind == FieldKind::integer) &&
          std::ranges::any_of(std::array{"", "no", "nr", "num", "number", "nummer", "id", "ref"},
                              is)) {
        return &column;
      }
    }
  }
  return nullptr;
}

bool nextSampled(RowReader& rows, std::size_t width) {
  try {
    return rows.next() && (rows.ended() || rows.cells().size() >= width);
  } catch (const Error&) {
    return false;
  }
}

// "£5" and "5 EUR" are money, but the stock codes "MUG-01" and "CUP-01" are not.
bool isCurrencyIn(std::string_view value, std::string_view unit) {
  const QString sign = QString::fromUtf8(unit);
  if (std::ranges::any_of(
          sign, [](QChar letter) { return letter.category() == QChar::Symbol_Currency; })) {
    return true;
  }
  static const QStringList codes = [] {
    QStringList all;
    for (const QLocale& locale : QLocale::matchingLocales(QLocale::AnyLanguage, QLocale::AnyScript,
                                                          QLocale::AnyTerritory)) {
      all << locale.currencySymbol(QLocale::CurrencyIsoCode);
    }
    all.removeDuplicates();
    return all;
  }();
  return value.find(' ') != std::string_view::npos && codes.contains(sign);
}

// Whether every value is a number under one decimal mark. It notes their decimals and unit.
bool readAsNumbers(const std::vector<std::string>& values, SampledColumn& column) {
  ConventionSet marks = any_mark;
  std::string unit;
  for (const std::string& value : values) {
    const NumberCell number(value);
    marks &= number.fits();
    // A leading zero belongs to a code.
    const bool padded = value.size() > 1 && value[0] == '0' && isDigit(value[1]);
    const bool code =
        !number.unit().empty() && (column.identifier || !isCurrencyIn(value, number.unit()));
    if (marks == 0 || padded || code) {
      return false;
    }
    unit = number.unit().empty() ? unit : number.unit();
  }
  column.unit = unit;
  std::string plain;
  for (const std::string& value : values) {
    NumberCell(value).write(marks, plain);
    const std::size_t point = plain.find('.');
    if (point != std::string::npos) {
      column.decimals = std::max(column.decimals, static_cast<int>(plain.size() - point - 1));
    }
  }
  return true;
}

FieldKind kindOfNumbers(const std::vector<std::string>& values, const SampledColumn& column) {
  const bool marked = std::ranges::any_of(values, [](const std::string& value) {
    return value.find_first_of(".,") != std::string::npos;
  });
  // Tomorrow's receipt may be C536379, and nobody adds such numbers up. But as text, 17850.0
  // would differ from 17850.
  if (column.identifier) {
    return marked && column.decimals == 0 ? FieldKind::integer : FieldKind::text;
  }
  const bool measure = column.mentions({"quantity", "qty", "count", "units", "items", "weight",
                                        "rate", "percent", "pct", "kg", "menge", "anzahl"});
  const bool price =
      column.mentions({"price",    "amount", "total",  "cost",    "value",   "net",    "gross",
                       "tax",      "vat",    "fee",    "balance", "debit",   "credit", "paid",
                       "discount", "preis",  "betrag", "prix",    "montant", "precio"});
  if (!column.unit.empty() ||
      (!measure && column.decimals <= 4 && (price || column.decimals == 2))) {
    return FieldKind::money;
  }
  return column.decimals > 0 ? FieldKind::decimal : FieldKind::integer;
}

FieldKind proposeKind(const std::vector<std::string>& values, SampledColumn& column) {
  if (values.empty()) {
    return FieldKind::text;
  }
  ConventionSet orders = any_order;
  bool timed = false;
  for (auto value = values.begin(); orders != 0 && value != values.end(); ++value) {
    const DateCell date(*value);
    orders &= date.fits();
    timed = timed || date.hasTime();
  }
  const bool bare_digits = std::ranges::all_of(values.front(), isDigit);
  if (orders != 0 && (column.mentions({"date", "day"}) || !(bare_digits || column.identifier))) {
    return timed ? FieldKind::datetime : FieldKind::date;
  }
  if (readAsNumbers(values, column)) {
    return kindOfNumbers(values, column);
  }
  const bool answers = std::ranges::all_of(
      values, [](const std::string& value) { return readYesOrNo(value).has_value(); });
  return answers && !column.identifier ? FieldKind::boolean : FieldKind::text;
}

SampledColumn describe(const std::string& name, std::vector<std::string> values) {
  SampledColumn column{{.name = name}, wordsOf(name)};
  column.identifier =
      !column.words.empty() &&
      std::ranges::count(
          std::initializer_list<std::string_view>{
              "id",        "no",     "nr",   "num",     "number",  "code",    "ref",
              "reference", "key",    "sku",  "ean",     "barcode", "invoice", "receipt",
              "order",     "ticket", "till", "account", "phone",   "zip",     "transaction"},
          column.words.back()) > 0;
  column.optional = std::erase(values, "") > 0 || values.empty();
  column.kind = proposeKind(values, column);
  column.example = values.empty() ? "" : values.front();
  column.distinct = std::ssize(std::unordered_set<std::string_view>(values.begin(), values.end()));
  column.runs = std::unique(values.begin(), values.end()) - values.begin();
  return column;
}

}  // namespace

bool SampledColumn::mentions(std::initializer_list<std::string_view> any) const {
  return std::ranges::find_first_of(words, any) != words.end();
}

ProposedKeys proposeKeys(const Sample& sample, std::string_view type) {
  const SampledColumn* document =
      numberOf(sample, {"invoice", "receipt", "ticket", "order", "bill", "document", "beleg", "bon",
                        "rechnung", "facture", "factura"});
  const SampledColumn* own =
      numberOf(sample, {type, "transaction", "txn", "sale", "key", "id", "ref", "reference"});
  // Even if each has one row in the sample, tomorrow's receipts will have several lines.
  const SampledColumn* chosen = document != nullptr ? document : own;
  const bool grouped = document != nullptr || (own != nullptr && own->distinct < sample.rows);
  // A free-text reference that recurs here and there, such as "Rent", identifies nothing.
  if (chosen == nullptr || (document == nullptr && own->runs > own->distinct)) {
    return {};
  }
  ProposedKeys keys{.grouped = grouped};
  // Each shop and each till counts its own receipts.
  for (const SampledColumn* counter :
       {numberOf(sample, {"store", "shop", "branch", "filiale"}),
        numberOf(sample, {"till", "register", "terminal", "kasse"})}) {
    if (counter != nullptr) {
      keys.columns.push_back(counter->name);
    }
  }
  keys.columns.push_back(chosen->name);
  return keys;
}

Sample sampleTable(const Descriptor& file, const std::optional<std::string>& encoding) {
  const Header header = findHeader(file, encoding);
  std::vector<std::vector<std::string>> values(header.names.size());
  Sample sample;
  RowReader rows(file, encoding, header.separator);
  std::int64_t size = 0;
  while (size < bytes_sampled && nextSampled(rows, values.size())) {
    const Cells cells = rows.cells();
    if (rows.number() <= header.row || hasTotalsLabel(cells)) {
      continue;
    }
    ++sample.rows;
    for (std::size_t column = 0; column < values.size(); ++column) {
      size +=
          1 + std::ssize(values[column].emplace_back(column < cells.size() ? cells[column] : ""));
    }
  }
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (!header.names[column].empty()) {
      sample.columns.push_back(describe(header.names[column], std::move(values[column])));
    }
  }
  return sample;
}

}  // namespace daybook::tables
