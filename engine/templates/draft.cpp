#include "engine/templates/draft.h"

#include <fcntl.h>

#include <QLocale>

#include "engine/tables/number_cell.h"
#include "engine/tables/sample.h"
#include "engine/tables/table_reader.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using protocol::DraftChoices;
using protocol::DraftField;
using protocol::SiteDraft;
using tables::SampledColumn;
using Words = std::initializer_list<std::string_view>;

std::string currencyFor(const tables::Sample& sample) {
  const std::string local =
      QLocale::system().currencySymbol(QLocale::CurrencyIsoCode).toStdString();
  for (const SampledColumn& column : sample.columns) {
    if (column.unit.empty()) {
      continue;
    }
    for (const std::string& code : std::initializer_list<std::string>{
             local, "USD", "EUR", "GBP", "JPY", "INR", "BRL", "KRW", "TRY", "ILS", "UAH", "NGN"}) {
      if (tables::isSignOf(column.unit, code)) {
        return code;
      }
    }
    if (std::ranges::all_of(column.unit, isLetter)) {
      return column.unit;
    }
  }
  return local.empty() ? "USD" : local;
}

void draftFields(const tables::Sample& sample, SiteDraft& draft) {
  for (const SampledColumn& column : sample.columns) {
    std::string name = joined(column.words, "_");
    const auto alike =
        std::ranges::count(sample.columns, tables::foldedName(column.name),
                           [](const auto& each) { return tables::foldedName(each.name); });
    // Such as "#", or "Tax %" beside "Tax".
    if (name.empty() || isDigit(name.front()) || alike > 1) {
      name = fmt::format("column_{}", draft.fields.size() + 1);
      draft.options.columns.push_back(name + '=' + column.name);
    }
    draft.fields.push_back({{name, column.kind, column.optional}, column.name, column.example});
    if (column.kind == FieldKind::money) {
      draft.money_decimals =
          std::clamp(column.decimals, draft.money_decimals, protocol::most_draft_decimals);
    }
  }
}

// Finds what the columns mean from the words of their names.
class Roles {
 public:
  Roles(const tables::Sample& sample, const SiteDraft& draft) : sample_(sample), draft_(draft) {}

  // The first that has one of the words, or with no words given, the first of those kinds.
  const DraftField* find(std::initializer_list<FieldKind> kinds, Words with,
                         Words without = {}) const {
    for (std::size_t index = 0; index < draft_.fields.size(); ++index) {
      const SampledColumn& column = sample_.columns[index];
      if (std::ranges::count(kinds, column.kind) > 0 && !column.mentions(without) &&
          (with.size() == 0 || column.mentions(with))) {
        return &draft_.fields[index];
      }
    }
    return nullptr;
  }

 private:
  const tables::Sample& sample_;
  const SiteDraft& draft_;
};

std::string nameOrNothing(const DraftField* field) {
  return field == nullptr ? "" : field->name;
}

void draftMeanings(const tables::Sample& sample, SiteDraft& draft) {
  using enum FieldKind;
  const Roles roles(sample, draft);
  const DraftField* quantity =
      roles.find({integer, decimal},
                 {"quantity", "qty", "units", "count", "menge", "anzahl", "quantite", "cantidad"});
  const DraftField* price =
      roles.find({money}, {"price", "each", "preis", "einzelpreis", "prix", "precio"}, {"total"});
  // A receipt's own total is repeated on each of its lines.
  const DraftField* total =
      roles.find({money}, {"total", "amount", "gross", "betrag", "montant", "importe"},
                 {"invoice", "receipt", "order", "tax", "vat", "discount", "unit"});
  const DraftField* credit = roles.find({money}, {"credit"});
  const DraftField* debit = roles.find({money}, {"debit"});
  if (total != nullptr) {
    draft.amount = ':' + total->name;
  } else if (quantity != nullptr && price != nullptr) {
    draft.amount = fmt::format(":{} * :{}", quantity->name, price->name);
    if (quantity->kind == decimal) {
      draft.amount = fmt::format("round({})", draft.amount);
    }
  } else if (credit != nullptr && debit != nullptr) {
    draft.amount = fmt::format("coalesce(:{}, 0) - coalesce(:{}, 0)", credit->name, debit->name);
  } else if (const DraftField* any = roles.find({money}, {}, {"balance"})) {
    draft.amount = ':' + any->name;
  }

  const Words describing{"description", "name", "title", "bezeichnung"};
  const Words other_things{"customer", "client", "cashier", "store", "shop", "group", "category"};
  const DraftField* item =
      roles.find({text, integer}, {"sku", "stock", "barcode", "ean", "upc", "plu"}, describing);
  if (item == nullptr) {
    item = roles.find({text}, {"item", "product", "article", "artikel"}, other_things);
  }
  const DraftField* description = roles.find({text}, describing, other_things);
  draft.item = nameOrNothing(item);
  draft.description = description == item ? "" : nameOrNothing(description);
  draft.quantity = nameOrNothing(quantity);
  draft.price = nameOrNothing(price);
  draft.options.type = item != nullptr || quantity != nullptr ? "sale" : "entry";
}

// Reads all of the sample as the site will. The order of its dates is kept, since a
// later file from the same source may not show it.
void rehearse(const Descriptor& file, SiteDraft& draft) {
  std::vector<tables::WantedColumn> wanted;
  wanted.reserve(draft.fields.size());
  for (const DraftField& field : draft.fields) {
    wanted.push_back({field.column, field.kind, true});
  }
  protocol::FileOptions& options = draft.options;
  for (const std::string& column : options.key.empty() ? options.group_by : options.key) {
    wanted.push_back({column});
  }
  try {
    Problems problems;
    tables::TableReader reader(file, wanted,
                               {options.encoding, options.decimal_mark, options.date_order,
                                draft.currency, draft.money_decimals},
                               problems);
    while (reader.next()) {
      for (std::size_t index = 0; index < draft.fields.size(); ++index) {
        draft.fields[index].optional |= reader.cells()[index].empty();
      }
    }
    problems.throwIfAny();
    for (const tables::Column& column : reader.columns()) {
      if (column.holdsDates() && tables::isSettled(column.conventions())) {
        options.date_order = tables::firstOf<DateOrder>(column.conventions());
      }
    }
  } catch (const Error& error) {
    const std::vector<std::string_view> lines = split(error.what(), '\n');
    draft.problems.assign(lines.begin(), lines.end());
  }
}

}  // namespace

SiteDraft draftSite(const std::filesystem::path& sample, const DraftChoices& choices) {
  const Descriptor file = Descriptor::open(sample, O_RDONLY | O_NONBLOCK);
  if (trimmed(tables::TextSource(file, choices.options.encoding).next()).starts_with('{')) {
    fail(ErrorCode::invalid, "the sample must be a CSV file, and this is JSON");
  }
  const tables::Sample found = tables::sampleTable(file, choices.options.encoding);
  if (found.rows == 0) {
    fail(ErrorCode::invalid, "the sample needs a header, and at least one row below it");
  }
  SiteDraft draft{.currency = choices.currency.value_or(currencyFor(found)),
                  .options = choices.options};
  if (draft.currency.size() != 3 || !std::ranges::all_of(draft.currency, isLetter)) {
    fail(ErrorCode::usage, "{} is not a currency code, such as EUR", cited(draft.currency));
  }
  draft.currency = QString::fromStdString(draft.currency).toUpper().toStdString();
  draftFields(found, draft);
  draft.money_decimals = choices.money_decimals.value_or(draft.money_decimals);
  draftMeanings(found, draft);
  protocol::FileOptions& options = draft.options;
  if (options.key.empty() && options.group_by.empty() && !options.batch) {
    tables::ProposedKeys keys = proposeKeys(found);
    if (keys.columns.empty()) {
      options.batch = printable(sample.filename().string());
    }
    (keys.grouped ? options.group_by : options.key) = std::move(keys.columns);
  }
  rehearse(file, draft);
  return draft;
}

}  // namespace daybook
