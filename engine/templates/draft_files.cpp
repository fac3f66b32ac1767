#include <QTimeZone>

#include "engine/tables/header.h"
#include "engine/templates/draft.h"
#include "engine/templates/templates.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

using protocol::DraftField;
using protocol::SiteDraft;

// A JSON string is also one in TOML.
std::string tomlString(std::string_view text) {
  std::string string;
  appendJsonString(string, text);
  return string;
}

std::string tomlKey(std::string_view name) {
  const auto bare = [](char letter) {
    return isLetter(letter) || isDigit(letter) || letter == '_';
  };
  return std::ranges::all_of(name, bare) ? std::string(name) : tomlString(name);
}

std::string tomlList(std::vector<std::string> texts) {
  std::ranges::transform(texts, texts.begin(), tomlString);
  return fmt::format("[{}]", joined(texts));
}

std::string idFrom(const std::string& name) {
  std::string id;
  for (const std::string_view word : split(name, ' ')) {
    std::string part = tables::foldedName(word);
    std::erase_if(part, [](char letter) { return !isLetter(letter) && !isDigit(letter); });
    id.append(id.empty() || part.empty() ? "" : "-").append(part);
  }
  return id.empty() ? "site-1" : id.substr(0, 40);
}

std::string fieldLines(const SiteDraft& draft) {
  std::string lines;
  for (const DraftField& field : draft.fields) {
    const std::string line = fmt::format("{} = \"{}{}\"", tomlKey(field.name), nameOf(field.kind),
                                         field.optional ? "?" : "");
    lines += field.example.empty() ? line + '\n'
                                   : fmt::format("{:<32} # {}\n", line, cited(field.example));
  }
  return lines;
}

std::string intakeLines(const protocol::FileOptions& options) {
  std::string lines =
      "batch = true # each row is a transaction, keyed by its file's name and a count\n";
  if (!options.group_by.empty()) {
    lines = fmt::format("group_by = {} # the rows that share this are one transaction\n",
                        tomlList(options.group_by));
  } else if (!options.key.empty()) {
    lines = fmt::format("key = {} # each row is a transaction\n", tomlList(options.key));
  }
  if (options.encoding) {
    lines += fmt::format("encoding = {}\n", tomlString(*options.encoding));
  }
  if (options.decimal_mark) {
    lines += fmt::format("decimal_mark = \"{}\"\n", nameOf(*options.decimal_mark));
  }
  if (options.date_order) {
    lines += fmt::format("date_order = \"{}\" # the order of day, month and year\n",
                         nameOf(*options.date_order));
  }
  for (const std::string_view pair : options.columns) {
    const std::size_t equals = pair.find('=');
    lines += fmt::format("columns.{} = {}\n", tomlKey(pair.substr(0, equals)),
                         tomlString(pair.substr(equals + 1)));
  }
  return lines;
}

// The one master file: a record for each item or, without items, for each day.
struct Summary {
  std::string name;
  std::vector<std::string> money;
  std::string schema;
  std::string script;
};

Summary summaryByDay(const std::string& amount) {
  return {"takings",
          {"amount"},
          "CREATE TABLE takings (\n"
          "  date   TEXT PRIMARY KEY,\n"
          "  lines  INTEGER NOT NULL DEFAULT 0,\n"
          "  amount INTEGER NOT NULL DEFAULT 0\n"
          ") STRICT;\n",
          fmt::format("-- $date is the business date.\n"
                      "INSERT INTO takings (date, lines, amount) VALUES ($date, 1, {})\n"
                      "ON CONFLICT (date) DO UPDATE\n"
                      "  SET lines = lines + 1, amount = amount + excluded.amount;\n",
                      amount)};
}

Summary summaryByItem(const SiteDraft& draft, const std::string& amount) {
  Summary summary{"item"};
  std::vector<std::string> columns;
  std::vector<std::string> names;
  std::vector<std::string> values;
  const auto add = [&](const std::string& name, std::string_view type, const std::string& value) {
    columns.push_back(fmt::format("  {} {}", name, type));
    names.push_back(name);
    values.push_back(value);
  };
  add(draft.item, "TEXT PRIMARY KEY", ':' + draft.item);
  if (!draft.description.empty()) {
    add(draft.description, "TEXT", ':' + draft.description);
  }
  if (!draft.price.empty()) {
    add(draft.price, "INTEGER", ':' + draft.price);
    summary.money.push_back(draft.price);
  }
  const auto quantity = std::ranges::find(draft.fields, draft.quantity, &DraftField::name);
  const bool counted_in_file = quantity != draft.fields.end();
  add("sold",
      counted_in_file && quantity->kind == FieldKind::decimal ? "REAL NOT NULL DEFAULT 0"
                                                              : "INTEGER NOT NULL DEFAULT 0",
      counted_in_file ? fmt::format("coalesce(:{}, 0)", draft.quantity) : "1");
  add("sales", "INTEGER NOT NULL DEFAULT 0", amount);
  summary.money.emplace_back("sales");
  summary.schema = fmt::format("CREATE TABLE item (\n{}\n) STRICT;\n", joined(columns, ",\n"));
  summary.script = fmt::format(
      "-- An item is added when it first sells.\n"
      "INSERT INTO item ({})\nSELECT {}\nWHERE :{} IS NOT NULL\n"
      "ON CONFLICT DO UPDATE SET sold = sold + excluded.sold, sales = sales + excluded.sales;\n",
      joined(names), joined(values), draft.item);
  return summary;
}

constexpr std::string_view site_text =
    R"(# Made from a sample file. After a change here or to the SQL, run `daybookctl apply`.

[site]
# The first three are fixed once the site exists.
id = "{id}"
currency = {currency}
money_decimals = {decimals}
name = {name}
time_zone = {zone}
# Each file runs once. To change the master files later, add another to the list.
schema = ["schema.sql"]

# These INTEGER columns hold minor units, and are shown and typed as money.
[master.{master}]
money = {money}

[queue.{queue}]

[type.{type}]
queue = "{queue}"
program = "post-{type}"
amount = {amount} # of each line, for the control totals

# A column matches a field whatever its case and spacing. A "?" makes a field optional.
[type.{type}.fields]
{fields}
[program.post-{type}]
sql = "post_{type}.sql"

# Files that are dropped into this folder are posted, and then move to done/ or rejected/.
[intake.inbox]
folder = "inbox"
type = "{type}"
{intake})";

}  // namespace

std::vector<std::string> writeDraft(const SiteDraft& draft, const std::filesystem::path& folder) {
  const std::string name = printable((std::filesystem::absolute(folder) / "")
                                         .lexically_normal()
                                         .parent_path()
                                         .filename()
                                         .string());
  const std::string type = draft.options.type.value();
  const std::string amount =
      draft.amount.empty() ? "0" : fmt::format("coalesce({}, 0)", draft.amount);
  const Summary summary = draft.item.empty() ? summaryByDay(amount) : summaryByItem(draft, amount);
  const QByteArray zone = QTimeZone::systemTimeZoneId();
  return writeNewFiles(
      {{"site.toml",
        fmt::format(
            site_text, fmt::arg("id", idFrom(name)), fmt::arg("name", tomlString(name)),
            fmt::arg("currency", tomlString(draft.currency)),
            fmt::arg("decimals", draft.money_decimals),
            fmt::arg("zone", tomlString(QTimeZone::isTimeZoneIdAvailable(zone) ? zone.toStdString()
                                                                               : "UTC")),
            fmt::arg("master", summary.name), fmt::arg("money", tomlList(summary.money)),
            fmt::arg("queue", type == "sale" ? "sales" : "entries"), fmt::arg("type", type),
            fmt::arg("amount", tomlString(draft.amount.empty() ? "0" : draft.amount)),
            fmt::arg("fields", fieldLines(draft)), fmt::arg("intake", intakeLines(draft.options)))},
       {"schema.sql",
        "-- The master files. Each is a STRICT table with a primary key. Money is in minor "
        "units.\n\n" +
            summary.schema},
       {fmt::format("post_{}.sql", type),
        "-- Runs once for each line of a transaction, with the line's fields as :name. All the "
        "lines post,\n-- or none does. SELECT refuse('why') WHERE … makes the transaction "
        "stuck.\n\n" +
            summary.script}},
      folder);
}

}  // namespace daybook
