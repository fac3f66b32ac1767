#include <fcntl.h>
#include <unistd.h>

#include "app/ctl/commands.h"
#include "app/ctl/file_options.h"
#include "app/ctl/interruption.h"
#include "app/ctl/progress_line.h"
#include "app/ctl/table.h"
#include "app/ctl/waiting.h"
#include "engine/client/file_submission.h"
#include "engine/values/limits.h"

namespace daybook::ctl {
namespace {

using protocol::FileProgress;
using protocol::FileStage;

protocol::FileOptions fileOptions(const Arguments& arguments) {
  arguments.allowOneOf({"--date", "--date-column"});
  arguments.allowOneOf({"--wait", "--dry-run"});
  protocol::FileOptions options = readTransactionFileOptions(arguments);
  options.type = arguments.optional("--type");
  options.date = arguments.parsed("--date", Date::parse);
  options.date_column = arguments.optional("--date-column");
  options.columns = arguments.all("--column");
  options.wait = arguments.has("--wait");
  options.dry_run = arguments.has("--dry-run");
  return options;
}

void drawFileProgress(ProgressLine& line, const FileProgress& progress) {
  const bool in_bytes = progress.stage < FileStage::accepting;
  const std::int64_t unit = in_bytes ? limits::mebibyte : 1;
  line.show(nameOf(progress.stage), progress.done, progress.total,
            grouped(progress.done / unit) + (in_bytes ? " MiB" : " transactions"));
}

FileProgress sendFile(Client& client, const Descriptor& file, const std::string& name,
                      const protocol::FileOptions& options) {
  ProgressLine line;
  return submitFile(client, file, name, options, [&](const FileProgress& progress) {
    drawFileProgress(line, progress);
    // A pipe may block for ever, and Ctrl+C also ends its writer, which would look like the end of
    // the file. Nothing is accepted yet, so there the signal is left to end this process.
    const bool reading_pipe = progress.stage == FileStage::uploading && progress.total == 0;
    return reading_pipe || !interruption().stop_requested();
  });
}

std::string describeReceipt(const std::string& name, const FileProgress& result, bool waited) {
  Table counts({"", ">"});
  const auto add = [&](const char* label, std::int64_t count, bool even_if_none) {
    if (count > 0 || even_if_none) {
      counts.add({label, grouped(count)});
    }
  };
  add("accepted", result.accepted, true);
  add("duplicates", result.duplicates, false);
  add("posted", result.posted, waited);
  add("stuck", result.stuck, false);
  add("waiting", result.waiting, false);
  std::string text =
      fmt::format("{}: {} in {}, amount {}\n{}", printable(name), counted(result.lines, "line"),
                  counted(result.accepted + result.duplicates, "transaction"),
                  amountText(result.amount), counts.text("  "));
  return text + ignoredColumnsNote(result.ignored_columns);
}

Report previewReport(const std::string& name, const FileProgress& result) {
  const protocol::FilePreview& preview = result.preview.value();
  Table columns({"COLUMN", "FIELD", "KIND", "EXAMPLE", "READ AS"});
  for (const protocol::ColumnReading& reading : preview.columns) {
    columns.add({reading.column.value_or("-"), reading.field.value_or("-"),
                 std::string(nameOf(reading.kind)), reading.example, reading.read_as});
  }
  std::string text =
      (preview.columns.empty() ? "" : columns.text()) + ignoredColumnsNote(result.ignored_columns);
  if (preview.problems.empty()) {
    text += fmt::format("{}: {}, amount {}; {} would be accepted. Nothing was stored.\n",
                        printable(name), counted(result.lines, "line"), amountText(result.amount),
                        counted(preview.fresh, "transaction"));
  }
  return {protocol::toJson(result), text, joined(preview.problems, "\n")};
}

std::string whyNotPosted(Invocation& invocation, const FileProgress& result) {
  std::string why;
  if (result.stuck > 0) {
    why += fmt::format("{} stuck. The oldest in `daybookctl stuck list`:\n",
                       counted(result.stuck, "transaction"));
    for (const auto& item : invocation.client().call(protocol::ListStuck{.limit = 3})) {
      why += fmt::format("  {} {}: {}\n", item.type, item.key,
                         printable(item.message.value_or(item.why)));
    }
  }
  if (result.waiting > 0) {
    why += fmt::format("{} accepted, and still waiting:\n{}",
                       counted(result.waiting, "transaction"), whyWorkWaits(invocation));
  }
  return why;
}

Report runSubmit(Invocation& invocation) {
  const protocol::FileOptions options = fileOptions(invocation.arguments());
  const std::filesystem::path path = invocation.arguments().path("FILE");
  const std::string name = path == "-" ? "standard input" : path.filename().string();
  const Descriptor file = path == "-" ? Descriptor(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0))
                                      : Descriptor::open(path, O_RDONLY);

  const FileProgress result =
      sendFile(invocation.client({.monitors = options.wait}), file, name, options);
  if (result.stage != FileStage::finished) {
    fail(ErrorCode::refused, "interrupted with {} accepted; submit the file again to complete it",
         counted(result.accepted, "transaction"));
  }
  if (options.dry_run) {
    return previewReport(name, result);
  }
  Report report{protocol::toJson(result), describeReceipt(name, result, options.wait)};
  if (options.wait) {
    report.trouble = whyNotPosted(invocation, result);
  } else if (result.waiting > 0) {
    report.text += noEngineNote(invocation);
  }
  return report;
}

}  // namespace

Command submitCommand() {
  const Parameters own{
      {"FILE", "CSV, JSON or JSON Lines; - is standard input", Occurs::required},
      {"--type TYPE", "The type, unless the site has only one or the file names it"},
      {"--date DATE", "The business date, as YYYY-MM-DD; by default the current one"},
      {"--date-column COLUMN", "Take the business date from this column"},
      {"--column FIELD=HEADER", "Read a field from a column of another name", Occurs::repeated},
      {"--dry-run", "Only check the file, and show how it is read"},
      {"--wait", "Wait for the posting, and exit with 1 unless all of it posts"}};
  return {"submit",
          "Check a file of transactions, then accept all of it",
          together({own, transactionFileOptions()}),
          runSubmit,
          {"submit sales.csv --group-by Till,Receipt --wait",
           "submit sales.csv --batch monday --dry-run"}};
}

}  // namespace daybook::ctl
