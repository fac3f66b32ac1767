#include "engine/intake/intake_section.h"

#include "engine/intake/column_plan.h"
#include "engine/tables/text_source.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

std::filesystem::path readFolder(const Section& section) {
  const std::string given = section.requiredText("folder");
  std::filesystem::path folder = (std::filesystem::path(given) / "").lexically_normal();
  folder = folder.has_filename() ? folder : folder.parent_path();
  if (!given.empty() && (folder == "." || folder == "programs" || folder == "logs")) {
    section.problem("folder", "files are moved out of it, so it must be a folder of its own");
  }
  return folder;
}

protocol::FileOptions readOptions(const Section& section, const Definitions& definitions) {
  protocol::FileOptions options{.key = section.texts("key"),
                                .group_by = section.texts("group_by"),
                                .date = section.date("date"),
                                .date_column = section.text("date_column"),
                                .encoding = section.text("encoding"),
                                .decimal_mark = section.choice<DecimalMark>("decimal_mark"),
                                .date_order = section.choice<DateOrder>("date_order")};
  if (section.has("type")) {
    options.type = reference(section, "type", definitions.types, "type");
  }
  if (section.flag("batch").value_or(false)) {
    options.batch = section.name();
  }
  const Section columns = section.table("columns");
  for (const std::string& field : columns.keys()) {
    options.columns.push_back(field + '=' + columns.requiredText(field));
  }
  return options;
}

// An intake for JSON alone needs no options at all.
void checkOptions(const Section& section, const protocol::FileOptions& options,
                  const Definitions& definitions) {
  const bool for_csv = !options.key.empty() || !options.group_by.empty() || options.batch ||
                       options.date_column || !options.columns.empty();
  if (for_csv && !options.type && definitions.types.size() != 1) {
    section.problem("type", "is needed for CSV files; defined: " + namesOf(definitions.types));
    return;
  }
  const TypeDefinition* type =
      options.type ? findNamed(definitions.types, *options.type) : definitions.types.data();
  try {
    if (for_csv && type != nullptr) {
      ColumnPlan(*type, options);
    }
    if (options.encoding) {
      tables::checkEncoding(*options.encoding);
    }
  } catch (const Error& error) {
    section.problem({}, inIntakeTerms(error.what()));
  }
}

}  // namespace

std::string inIntakeTerms(std::string_view message) {
  static const Terms terms{{"--key COLUMNS", "key = [COLUMNS]"},
                           {"--group-by COLUMNS", "group_by = [COLUMNS]"},
                           {"--batch NAME", "batch = true"},
                           {"--group-by", "group_by"},
                           {"--date-column", "date_column"},
                           {"--date-order dmy", R"(date_order = "dmy")"},
                           {"--date-order mdy", R"(date_order = "mdy")"},
                           {"--date-order ymd", R"(date_order = "ymd")"},
                           {"--decimal-mark point", R"(decimal_mark = "point")"},
                           {"--decimal-mark comma", R"(decimal_mark = "comma")"},
                           {"--encoding windows-1252", R"(encoding = "windows-1252")"},
                           {"--encoding UTF-16LE", R"(encoding = "UTF-16LE")"},
                           {"--encoding", "encoding"},
                           {"--column", "columns:"},
                           {"--date", "date"},
                           {"--type", "type"}};
  return withTerms(message, terms);
}

Inbox Intakes::inboxOf(const IntakeDefinition& intake, const std::filesystem::path& site) const {
  std::vector<std::string> patterns;
  std::size_t own = 0;
  for (const IntakeDefinition& each : all) {
    own = &each == &intake ? patterns.size() : own;
    if (each.folder == intake.folder) {
      patterns.push_back(each.pattern);
    }
  }
  return {site / intake.folder, std::move(patterns), own};
}

void readIntakes(const Section& root, Definitions& definitions) {
  Intakes intakes;
  for (const Section& section : root.namedTables("intake")) {
    if (section.has("broker")) {
      continue;
    }
    IntakeDefinition intake{section.name(), readFolder(section),
                            section.text("pattern").value_or("*"),
                            section.duration("settle").value_or(std::chrono::seconds(2)),
                            readOptions(section, definitions)};
    checkOptions(section, intake.options, definitions);
    for (const IntakeDefinition& earlier : intakes.all) {
      if (earlier.folder == intake.folder &&
          (earlier.pattern == intake.pattern || earlier.pattern == "*")) {
        section.problem("folder", fmt::format("the intake {} takes all those files already; give "
                                              "each its own folder or pattern",
                                              earlier.name));
      }
    }
    intakes.all.push_back(std::move(intake));
  }
  definitions.setPart(std::move(intakes));
}

}  // namespace daybook::intake
