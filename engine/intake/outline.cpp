#include "engine/intake/outline.h"

#include "engine/intake/file_source.h"
#include "engine/intake/intake_section.h"
#include "engine/tables/header.h"
#include "engine/tables/sample.h"

namespace daybook::intake {
namespace {

int fitOf(const TypeDefinition& type, const tables::Header& header) {
  int fit = 0;
  for (const FieldDefinition& field : type.fields) {
    if (!header.find(field.name).empty()) {
      ++fit;
    } else if (!field.optional) {
      --fit;
    }
  }
  return fit;
}

// Gives each name as the header spells it, and tells whether it has them all.
bool respell(std::vector<std::string>& names, const tables::Header& header) {
  return std::ranges::all_of(names, [&](std::string& name) {
    const std::vector<std::size_t> found = header.find(name);
    name = found.empty() ? name : header.names[found.front()];
    return !found.empty();
  });
}

}  // namespace

protocol::FileOutline outlineOf(const protocol::OutlineFile& head, const Definitions& definitions) {
  const Descriptor file = tables::memoryFile(head.body);
  protocol::FileOutline outline{formatOf(file, head.encoding)};
  if (outline.format == protocol::FileFormat::json) {
    return outline;
  }
  const tables::Header header = tables::findHeader(file, head.encoding);
  outline.columns = header.names;
  std::erase(outline.columns, "");
  const auto best = std::ranges::max_element(
      definitions.types, {}, [&](const TypeDefinition& type) { return fitOf(type, header); });
  if (best == definitions.types.end()) {
    return outline;
  }
  // With an intake's keys, a file is posted once whichever way it comes.
  for (const IntakeDefinition& intake : definitions.part<Intakes>().all) {
    protocol::FileOptions options = intake.options;
    const bool keyed = options.batch || !options.key.empty() || !options.group_by.empty();
    if (keyed && options.type.value_or(best->name) == best->name && respell(options.key, header) &&
        respell(options.group_by, header)) {
      outline.suggested = std::move(options);
      outline.suggested.type = best->name;
      if (const auto dated = header.find(outline.suggested.date_column.value_or(""));
          outline.suggested.date_column && !dated.empty()) {
        outline.suggested.date_column = header.names[dated.front()];
      }
      return outline;
    }
  }
  tables::ProposedKeys keys = proposeKeys(tables::sampleTable(file, head.encoding), best->name);
  outline.suggested.type = best->name;
  (keys.grouped ? outline.suggested.group_by : outline.suggested.key) = std::move(keys.columns);
  return outline;
}

}  // namespace daybook::intake
