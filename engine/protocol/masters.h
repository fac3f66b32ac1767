#pragma once

#include "engine/protocol/transactions.h"
#include "engine/values/conventions.h"

// Browsing and maintaining the master files.
namespace daybook::protocol {

// A value in plain form: numbers with a point, and money with its decimals. Empty text is NULL.
struct FieldText {
  std::string name;
  std::string value;
};
BOOST_DESCRIBE_STRUCT(FieldText, (), (name, value))

struct Record {
  // As the audit trail spells it: JSON of one value, or of an array.
  std::string key;
  // One for each of the page's fields.
  std::vector<std::optional<std::string>> values;
};
BOOST_DESCRIBE_STRUCT(Record, (), (key, values))

struct RecordField {
  std::string name;
  FieldKind kind = FieldKind::text;
  bool is_key = false;
};
BOOST_DESCRIBE_STRUCT(RecordField, (), (name, kind, is_key))

// A search reads a bounded slice, so a page may be short or empty and still have a `next`.
struct RecordPage {
  // A table with no primary key has `rowid` as its last field.
  std::vector<RecordField> fields;
  std::vector<Record> records;
  std::optional<std::string> next;
};
BOOST_DESCRIBE_STRUCT(RecordPage, (), (fields, records, next))

struct ListRecords {
  static constexpr Route route{Method::get, "/v1/masters/{master}/records", Right::view,
                               "Page through a master file, in the order of its key"};
  using Response = RecordPage;
  std::string master;
  // The `next` of the page before.
  std::optional<std::string> after;
  // Text within any value, in either case.
  std::optional<std::string> search;
  std::int64_t limit = 200;
  // Only the record with this `key`.
  std::optional<std::string> key;
};
BOOST_DESCRIBE_STRUCT(ListRecords, (), (master, after, search, limit, key))

struct Maintained {
  // Nothing if the record was as given already.
  std::optional<ChangeKind> operation;
  // With whatever the schema's triggers and foreign keys changed too.
  std::vector<AuditEntry> audit;
};
BOOST_DESCRIBE_STRUCT(Maintained, (), (operation, audit))

struct RecordRequest {
  std::string master;
  std::vector<FieldText> fields;
  // What the caller last saw. If any of it has changed, or the record has gone, that is a conflict.
  std::vector<FieldText> seen;
  std::string reason;
};
BOOST_DESCRIBE_STRUCT(RecordRequest, (), (master, fields, seen, reason))

struct PutRecord : RecordRequest {
  static constexpr Route route{Method::post, "/v1/masters/{master}/put", Right::support,
                               "Add a record, or alter the fields given"};
  using Response = Maintained;
  // It is a conflict if the record exists.
  bool must_be_new = false;
};
BOOST_DESCRIBE_STRUCT(PutRecord, (RecordRequest), (must_be_new))

struct DeleteRecord : RecordRequest {
  static constexpr Route route{Method::post, "/v1/masters/{master}/delete", Right::support,
                               "Delete the record with this key"};
  using Response = Maintained;
};
BOOST_DESCRIBE_STRUCT(DeleteRecord, (RecordRequest), ())

struct Imported {
  std::int64_t added = 0;
  std::int64_t altered = 0;
  std::int64_t unchanged = 0;
  std::vector<std::string> ignored_columns;
};
BOOST_DESCRIBE_STRUCT(Imported, (), (added, altered, unchanged, ignored_columns))

struct ImportRecords {
  static constexpr Route route{Method::post, "/v1/masters/{master}/import", Right::support,
                               "Add or alter a record for each row of a CSV file: all or none"};
  using Response = Imported;
  std::string master;
  // The file's, for the journal.
  std::string name;
  std::optional<std::string> encoding;
  std::optional<DecimalMark> decimal_mark;
  bool dry_run = false;
  std::string body;
};
BOOST_DESCRIBE_STRUCT(ImportRecords, (), (master, name, encoding, decimal_mark, dry_run))

BOOST_DEFINE_ENUM_CLASS(ChangedBy, posting, maintenance, program)

struct RecordEvent {
  LogPosition position{};
  Instant at;
  ChangedBy by = ChangedBy::posting;
  // Of the transaction or the program that made the change.
  std::string type;
  std::string key;
  std::string origin;
  std::string sender;
  AuditEntry change;
};
BOOST_DESCRIBE_STRUCT(RecordEvent, (), (position, at, by, type, key, origin, sender, change))

struct RecordHistory {
  std::vector<RecordEvent> events;
  // Pass it as `before` to go on. A page may be short or empty and still have one.
  std::optional<LogPosition> next;
};
BOOST_DESCRIBE_STRUCT(RecordHistory, (), (events, next))

struct ListRecordHistory {
  static constexpr Route route{Method::get, "/v1/masters/{master}/history", Right::view,
                               "List one record's changes, newest first"};
  using Response = RecordHistory;
  std::string master;
  // A Record's.
  std::string key;
  std::optional<LogPosition> before;
  std::int64_t limit = 200;
};
BOOST_DESCRIBE_STRUCT(ListRecordHistory, (), (master, key, before, limit))

}  // namespace daybook::protocol
