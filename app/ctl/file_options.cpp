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

Parameter encodingOption() {
  return {"--encoding NAME", "The file's encoding, such as windows-1252; by default UTF-8"};
}

Parameter decimalMarkOption() {
  return {"--decimal-mark MARK", "If the file does not show which it uses", Occurs::optional,
          choicesOf<DecimalMark>()};
}

Parameters transactionFileOptions() {
  return {{"--key COLUMNS",
           "Each row is a transaction, keyed by these columns, with commas between them"},
          {"--group-by COLUMNS", "The rows that share these columns are one transaction"},
          {"--batch NAME", "Each row is a transaction, keyed NAME/1, NAME/2 and so on"},
          encodingOption(),
          decimalMarkOption(),
          {"--date-order ORDER", "If the file does not show which it uses", Occurs::optional,
           choicesOf<DateOrder>()}};
}

protocol::FileOptions readTransactionFileOptions(const Arguments& arguments) {
  arguments.allowOneOf({"--key", "--group-by", "--batch"});
  protocol::FileOptions options;
  options.key = columnList(arguments, "--key");
  options.group_by = columnList(arguments, "--group-by");
  options.batch = arguments.optional("--batch");
  options.encoding = arguments.optional("--encoding");
  options.decimal_mark = arguments.parsed("--decimal-mark", protocol::parseNamed<DecimalMark>);
  options.date_order = arguments.parsed("--date-order", protocol::parseNamed<DateOrder>);
  return options;
}

std::string ignoredColumnsNote(const std::vector<std::string>& columns) {
  return columns.empty() ? ""
                         : fmt::format("Columns that match no field are ignored: {}\n",
                                       printable(joined(columns)));
}

}  // namespace daybook::ctl
