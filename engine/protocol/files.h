#pragma once

#include "engine/protocol/transactions.h"
#include "engine/values/conventions.h"

// Submitting a file. It is uploaded in parts, so that the engine never opens a caller's path.
// engine/client/file_submission.h runs the whole exchange.
namespace daybook::protocol {

struct Upload {
  std::string upload;
};
BOOST_DESCRIBE_STRUCT(Upload, (), (upload))

struct BeginUpload {
  static constexpr Route route{Method::post, "/v1/uploads", Right::submit,
                               "Begin to upload a file"};
  using Response = Upload;
  // For messages and the journal.
  std::string name;
};
BOOST_DESCRIBE_STRUCT(BeginUpload, (), (name))

struct AppendUpload {
  static constexpr Route route{Method::post, "/v1/uploads/{upload}/parts", Right::submit,
                               "Add the next part of the file"};
  using Response = Done;
  std::string upload;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(AppendUpload, (), (upload))

struct FileOptions {
  // May be left out if the site has one type, or each transaction names its own.
  std::optional<std::string> type;
  // A CSV file needs exactly one of these three.
  std::vector<std::string> key;
  std::vector<std::string> group_by;
  std::optional<std::string> batch;
  std::optional<Date> date;
  std::optional<std::string> date_column;
  std::optional<std::string> encoding;
  // Finish only when nothing more of the file can post.
  bool wait = false;
  // For a file that does not show which it uses.
  std::optional<DecimalMark> decimal_mark;
  std::optional<DateOrder> date_order;
  // "FIELD=HEADER", for each column that is not named like its field.
  std::vector<std::string> columns;
  // Store nothing, and answer with a preview.
  bool dry_run = false;
};
BOOST_DESCRIBE_STRUCT(FileOptions, (),
                      (type, key, group_by, batch, date, date_column, encoding, wait, decimal_mark,
                       date_order, columns, dry_run))

BOOST_DEFINE_ENUM_CLASS(FileFormat, csv, json)

struct FileOutline {
  FileFormat format = FileFormat::csv;
  // The header of a CSV file.
  std::vector<std::string> columns;
  // Only a starting point for the user. With no key columns, the rows are best numbered.
  FileOptions suggested;
};
BOOST_DESCRIBE_STRUCT(FileOutline, (), (format, columns, suggested))

struct OutlineFile {
  static constexpr Route route{Method::post, "/v1/outline", Right::submit,
                               "Tell a file's format and columns from its first bytes"};
  using Response = FileOutline;
  std::optional<std::string> encoding;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(OutlineFile, (), (encoding))

// How a field, or a column that gives only keys or the date, was read from a CSV file.
struct ColumnReading {
  std::optional<std::string> field;
  FieldKind kind = FieldKind::text;
  bool optional = false;
  // Its header, if the file has it.
  std::optional<std::string> column;
  // Its first value as written, and as read; empty if it could not be.
  std::string example;
  std::string read_as;
  std::optional<DecimalMark> decimal_mark;
  std::optional<DateOrder> date_order;
  // It can be read in several ways, and needs an option.
  bool open = false;
};
BOOST_DESCRIBE_STRUCT(ColumnReading, (),
                      (field, kind, optional, column, example, read_as, decimal_mark, date_order,
                       open))

struct PreviewedTransaction {
  std::string type;
  std::string key;
  std::optional<Date> date;
  std::int64_t lines = 1;
  Amount amount;
  bool duplicate = false;
};
BOOST_DESCRIBE_STRUCT(PreviewedTransaction, (), (type, key, date, lines, amount, duplicate))

struct FilePreview {
  std::vector<ColumnReading> columns;
  // The first hundred.
  std::vector<PreviewedTransaction> transactions;
  // How many would be accepted.
  std::int64_t fresh = 0;
  // With any of these, the file would be refused.
  std::vector<std::string> problems;
};
BOOST_DESCRIBE_STRUCT(FilePreview, (), (columns, transactions, fresh, problems))

BOOST_DEFINE_ENUM_CLASS(FileStage, uploading, checking, accepting, posting, finished)

struct FileProgress : Receipt {
  FileStage stage = FileStage::uploading;
  // Bytes while uploading and checking, then transactions. The total is 0 while it is unknown.
  std::int64_t done = 0;
  std::int64_t total = 0;
  std::int64_t lines = 0;
  // Of the whole file, duplicates included.
  Amount amount;
  std::vector<std::string> ignored_columns;
  // It was stopped, and may not all have been accepted.
  bool cancelled = false;
  std::optional<FilePreview> preview;
};
BOOST_DESCRIBE_STRUCT(FileProgress, (Receipt),
                      (stage, done, total, lines, amount, ignored_columns, cancelled, preview))

struct SubmitUpload : FileOptions {
  static constexpr Route route{Method::post, "/v1/uploads/{upload}/submit", Right::submit,
                               "Check the whole file, then accept it"};
  using Response = Done;
  std::string upload;
};
BOOST_DESCRIBE_STRUCT(SubmitUpload, (FileOptions), (upload))

struct FollowUpload {
  static constexpr Route route{Method::get, "/v1/uploads/{upload}", Right::submit,
                               "Give the file's result or error, or after 100 ms its progress"};
  using Response = FileProgress;
  std::string upload;
};
BOOST_DESCRIBE_STRUCT(FollowUpload, (), (upload))

struct CancelUpload {
  static constexpr Route route{Method::post, "/v1/uploads/{upload}/cancel", Right::submit,
                               "Stop work on a file; what was accepted stays accepted"};
  using Response = Done;
  std::string upload;
};
BOOST_DESCRIBE_STRUCT(CancelUpload, (), (upload))

}  // namespace daybook::protocol
