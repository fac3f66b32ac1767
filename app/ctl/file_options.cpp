#include "app/ctl/file_options.h"

#include "engine/protocol/codec.h"
#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

std::vector<std::string> columnList(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> columns;
  if (const std::optional<std::string> list = arguments.optional(name)) {
    for (const std::string_view column : split(*list, ',')) {
      if (columns.emplace_back(trimmed(column)).empty()) {
        fail(ErrorCode::usage, "{}: {} has an empty column name", name, cited(*list));
      }
    }
  }
  return columns;
}

}  // namespace

std::vector<Parameter> withReadingOptions(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--encoding NAME", "The file's encoding, such as windows-1252; by default UTF-8"},
       {"--decimal-mark MARK", "point or comma, if the file does not show which"},
       {"--date-order ORDER", "dmy, mdy or ymd, if the file does not show which"}});
  return parameters;
}

protocol::FileOptions readingOptions(const Arguments& arguments) {
  return {.encoding = arguments.optional("--encoding"),
          .decimal_mark = arguments.parsed("--decimal-mark", protocol::parseNamed<DecimalMark>),
          .date_order = arguments.parsed("--date-order", protocol::parseNamed<DateOrder>)};
}

std::vector<Parameter> withKeyOptions(std::vector<Parameter> parameters) {
  parameters.insert(
      parameters.end(),
      {{"--key COLUMNS", "Each row is a transaction, keyed by these columns"},
       {"--group-by COLUMNS", "The rows that share these columns are one transaction"},
       {"--batch NAME", "Each row is a transaction, keyed NAME/1, NAME/2 and so on"}});
  return parameters;
}

void readKeyOptions(const Arguments& arguments, protocol::FileOptions& options) {
  arguments.allowOneOf({"--key", "--group-by", "--batch"});
  options.key = columnList(arguments, "--key");
  options.group_by = columnList(arguments, "--group-by");
  options.batch = arguments.optional("--batch");
}

}  // namespace daybook::ctl
