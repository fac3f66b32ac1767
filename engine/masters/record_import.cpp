#include "engine/books/journal.h"
#include "engine/masters/master_files.h"
#include "engine/protocol/masters.h"
#include "engine/tables/table_reader.h"

namespace daybook {
namespace {

// An import is one commit, during which nothing posts.
constexpr std::size_t most_import_rows = 1'000'000;

// A file that has been read and checked, away from the writer.
struct RecordFile {
  std::int64_t definitions = 0;
  std::string master;
  std::string name;
  // Those that it has a column for.
  std::vector<FieldDefinition> fields;
  std::vector<std::int64_t> rows;
  std::vector<Value> values;
  Arena text;
  std::vector<std::string> ignored_columns;
};

Error atRow(const Error& error, std::int64_t row) {
  return error.at(fmt::format("row {}", row));
}

std::vector<tables::WantedColumn> wantedColumns(const Master& master) {
  std::vector<tables::WantedColumn> wanted;
  for (std::size_t index = 0; index < master.columns.size(); ++index) {
    wanted.push_back(
        {master.columns[index].name, master.columns[index].kind, !isKeyField(master, index)});
  }
  return wanted;
}

RecordFile readRecordFile(const protocol::ImportRecords& request, const Master& master,
                          const Definitions& definitions) {
  const SiteDefinition& site = definitions.site;
  if (widthOf(master) > master.columns.size()) {
    fail(ErrorCode::refused,
         "{} has no primary key, so a second import could not tell its rows from new ones",
         master.name);
  }
  const Descriptor bytes = tables::memoryFile(request.body);
  Problems problems;
  tables::TableReader reader(
      bytes, wantedColumns(master),
      {request.encoding, request.decimal_mark, {}, site.currency, site.money_decimals}, problems);
  RecordFile file{definitions.version, master.name, printable(request.name)};
  std::vector<std::size_t> present;
  for (std::size_t index = 0; index < master.columns.size(); ++index) {
    if (reader.columns()[index].position()) {
      present.push_back(index);
      file.fields.push_back(master.columns[index]);
    }
  }
  std::unordered_map<std::string, std::int64_t> first_rows;
  std::vector<Value> record(master.columns.size());
  while (reader.next()) {
    if (file.rows.size() == most_import_rows) {
      fail(ErrorCode::too_large, "an import may have {} rows at most; split the file",
           grouped(most_import_rows));
    }
    try {
      for (const std::size_t index : present) {
        record[index] =
            parseField(master.columns[index], reader.cells()[index], site.money_decimals);
        file.values.push_back(file.text.keep(record[index]));
      }
      file.rows.push_back(reader.row());
      if (const auto [first, fresh] = first_rows.emplace(keyJson(master, record), reader.row());
          !fresh) {
        fail(ErrorCode::invalid, "has the same key as row {}: {}", first->second,
             printable(first->first));
      }
    } catch (const Error& error) {
      problems.add(atRow(error, reader.row()));
    }
  }
  problems.throwIfAny();
  file.ignored_columns = reader.ignoredColumns();
  return file;
}

protocol::Imported putAll(Commit& commit, Maintenance& maintenance, const RecordFile& file) {
  const Master& master = maintenance.master(file.master);
  protocol::Imported imported{.ignored_columns = file.ignored_columns};
  Problems problems;
  std::vector<NamedValue> fields;
  auto value = file.values.begin();
  for (const std::int64_t row : file.rows) {
    fields.clear();
    for (const FieldDefinition& field : file.fields) {
      fields.push_back({field.name, *value++});
    }
    try {
      const std::optional<ChangeKind> kind = maintenance.put(commit, master, fields);
      if (kind) {
        ++(kind == ChangeKind::add ? imported.added : imported.altered);
      } else {
        ++imported.unchanged;
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::invalid) {
        throw;
      }
      problems.add(atRow(error, row));
    }
  }
  problems.throwIfAny();
  if (imported.added + imported.altered > 0) {
    journal(commit, "imported", "master " + master.name,
            fmt::format("{}{}{} added, {} altered", file.name, file.name.empty() ? "" : ": ",
                        grouped(imported.added), grouped(imported.altered)));
  }
  return imported;
}

}  // namespace

void serveImport(Store& store, Catalog& catalog, Operations& operations, Maintenance& maintenance) {
  const auto import = [&](const protocol::ImportRecords& request,
                          const Reply<protocol::Imported>& reply) {
    const std::shared_ptr<const Definitions> definitions = catalog.published();
    const std::vector<Master> masters = readMasters(store.readers.snapshot().db(), *definitions);
    const auto file = std::make_shared<const RecordFile>(
        readRecordFile(request, masterNamed(masters, request.master), *definitions));
    operations.inCommit(
        [&, file](Commit& commit) {
          if (catalog.current()->version != file->definitions) {
            fail(ErrorCode::refused, "the definitions changed meanwhile; import the file again");
          }
          return protocol::toJson(putAll(commit, maintenance, *file));
        },
        reply.shared(), request.dry_run ? Command::Mode::dry_run : Command::Mode::alone);
  };
  operations.serve<protocol::ImportRecords>(
      [&store, import](protocol::ImportRecords request, const Reply<protocol::Imported>& reply) {
        store.background.post([import, whole = std::move(request), reply] {
          reply.guard([&] { import(whole, reply); });
        });
      });
}

}  // namespace daybook
