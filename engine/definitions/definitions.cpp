#include "engine/definitions/definitions.h"

#include "engine/definitions/program_section.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

SiteDefinition readSite(const Section& section) {
  SiteDefinition site{.id = section.requiredText("id"), .place = section.place()};
  if (!site.id.empty()) {
    section.checkName("id", site.id);
  }
  site.name = section.text("name").value_or(site.id);
  const std::string zone = section.requiredText("time_zone");
  try {
    site.time_zone = TimeZone(zone.empty() ? "UTC" : zone);
  } catch (const Error& error) {
    section.problem("time_zone", error.what());
  }
  site.currency = section.requiredText("currency");
  const auto capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  if (!site.currency.empty() &&
      (site.currency.size() != 3 || !std::ranges::all_of(site.currency, capital))) {
    section.problem("currency", "must be a code of three capitals, such as GBP");
  }
  site.money_decimals = static_cast<int>(section.integer("money_decimals", 0, 9).value_or(2));
  site.first_day = section.date("first_day");
  for (const std::string& path : section.texts("schema")) {
    site.schema.push_back(section.file("schema", path));
  }
  return site;
}

QueueDefinition readQueue(const Section& section) {
  QueueDefinition queue{
      .name = section.name(),
      .autostart = section.flag("autostart").value_or(true),
      .order = section.choice<Order>("order").value_or(Order::unordered),
      .workers = static_cast<int>(section.integer("workers", 1, limits::workers).value_or(1)),
      .place = section.place()};
  if (queue.order == Order::ordered && queue.workers > 1) {
    section.problem("workers", R"(an ordered queue has one worker; for more, use order = "keyed")");
  }
  return queue;
}

FieldDefinition readField(const Section& fields, const std::string& name) {
  // What SQLite takes after a colon.
  const auto fit = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 || letter == '_';
  };
  if (name.empty() || !std::ranges::all_of(name, fit) || hasControlCharacter(name)) {
    fields.problem(name, "a field's name has only letters, digits and underscores");
  }
  std::string kind = fields.text(name).value_or("text");
  FieldDefinition field{.name = name, .optional = kind.ends_with('?')};
  if (field.optional) {
    kind.pop_back();
  }
  if (const auto known = named<FieldKind>(kind)) {
    field.kind = *known;
  } else {
    fields.problem(name, fmt::format("must be one of {}, with ? after it if it is optional",
                                     allNames<FieldKind>()));
  }
  return field;
}

TypeDefinition readType(const Section& section, const Definitions& definitions) {
  TypeDefinition type{.name = section.name(),
                      .queue = reference(section, "queue", definitions.queues, "queue"),
                      .program = reference(section, "program", definitions.programs, "program"),
                      .amount = section.text("amount").value_or(""),
                      .place = section.place()};
  const Section fields = section.table("fields");
  for (const std::string& name : fields.keys()) {
    type.fields.push_back(readField(fields, name));
  }
  if (type.fields.empty()) {
    section.problem("fields", "a type needs at least one field");
  }
  if (const auto name = section.text("order_key")) {
    if (const FieldDefinition* field = findNamed(type.fields, *name)) {
      type.order_key = static_cast<std::size_t>(field - type.fields.data());
    } else {
      section.problem("order_key", "must be one of the fields: " + namesOf(type.fields));
    }
  }
  return type;
}

// A failed save or copy leaves such a file, and sales would then post without changing anything.
void checkPostingScripts(const Definitions& definitions) {
  for (const TypeDefinition& type : definitions.types) {
    const std::optional<SourceFile>& script = findNamed(definitions.programs, type.program)->script;
    if (script && trimmed(script->text).empty()) {
      fail(ErrorCode::invalid, "{} is empty; if posting is to change nothing, say so in a comment",
           script->path);
    }
  }
}

}  // namespace

Definitions readDefinitions(const ReadFile& read, const std::vector<SectionReader>& features) {
  const Section root(read);
  Definitions definitions{.site = readSite(root.table("site"))};
  for (const Section& master : root.namedTables("master")) {
    definitions.masters.push_back({master.name(), master.texts("money"), master.place()});
  }
  for (const Section& queue : root.namedTables("queue")) {
    definitions.queues.push_back(readQueue(queue));
  }
  for (const Section& program : root.namedTables("program")) {
    definitions.programs.push_back(readProgram(program));
  }
  for (const Section& type : root.namedTables("type")) {
    definitions.types.push_back(readType(type, definitions));
  }
  for (const SectionReader& feature : features) {
    feature(root, definitions);
  }
  root.finish();
  checkPostingScripts(definitions);
  definitions.files = root.files();
  definitions.outline = root.outline();
  return definitions;
}

}  // namespace daybook
