#include "engine/polling/shared_masters.h"

#include <QByteArray>

#include "engine/scripts/formula.h"
#include "engine/values/limits.h"

namespace daybook::polling {
namespace {

constexpr std::size_t records_a_slice = 250;

std::string listOf(std::vector<std::string> columns) {
  std::ranges::transform(columns, columns.begin(), quotedName);
  return joined(columns);
}

// The records whose key compares so with that of `record`; with none, from the first.
RecordSlice selectRecords(Database& db, const SharedMaster& master, std::string_view comparison,
                          const std::optional<Image>& record) {
  const Image key = record ? master.keyOf(*record) : Image();
  Arena bytes;
  const std::vector<NamedValue> parts = master.valuesOf(key, bytes);
  std::vector<std::string> parameters;
  for (const std::string& column : record ? master.key : std::vector<std::string>()) {
    parameters.push_back(fmt::format(
        "?{}", std::ranges::find(parts, column, &NamedValue::name) - parts.begin() + 1));
  }
  const std::string text = fmt::format(
      "SELECT {} FROM {} WHERE {} ORDER BY {}", listOf(master.columns), quotedName(master.name),
      record ? fmt::format("({}) {} ({})", listOf(master.key), comparison, joined(parameters))
             : "1",
      listOf(master.key));
  std::string_view sql = text;
  Statement statement(db.handle(), sql);
  int parameter = 0;
  for (const NamedValue& part : parts) {
    statement.bind(++parameter, part.value);
  }
  RecordSlice slice;
  while (!slice.isFull() && statement.step()) {
    Image found;
    for (const std::string& column : master.columns) {
      found.emplace(column, fieldOf(statement.column(static_cast<int>(found.size()))));
    }
    slice.add(std::move(found));
  }
  return slice;
}

// By table, the columns that a type's script can update, itself or through triggers.
Guard::Columns columnsThatPostingUpdates(Guard& guard, const Definitions& definitions) {
  Guard::Columns columns;
  for (const TypeDefinition& type : definitions.types) {
    if (const auto& script = findNamed(definitions.programs, type.program)->script) {
      const Script compiled(guard, *script, {.any_name = true});
      columns.insert(guard.updated().begin(), guard.updated().end());
    }
  }
  return columns;
}

SharedMaster sharedMasterOf(Database& db, const Master& master, const Guard::Columns& updated,
                            const PollingDefinition& polling) {
  SharedMaster shared{master.name};
  for (const std::size_t column : master.key) {
    shared.key.push_back(master.columns[column].name);
  }
  const auto chosen = polling.local.find(master.name);
  for (Rows row = db.query("SELECT name, type LIKE 'BLOB', hidden, pk FROM pragma_table_xinfo(?)",
                           master.name);
       row.next();) {
    const auto [name, is_blob, generated, in_key] = row.as<std::string, bool, bool, bool>();
    const bool local = chosen != polling.local.end() ? std::ranges::count(chosen->second, name) > 0
                                                     : updated.contains({master.name, name});
    if (generated || (local && !in_key)) {
      shared.local.insert(name);
    } else {
      shared.columns.push_back(name);
    }
    if (is_blob) {
      shared.blobs.insert(name);
    }
  }
  return shared;
}

void putParentsFirst(Database& db, std::vector<SharedMaster>& masters) {
  for (auto next = masters.begin(); next != masters.end(); ++next) {
    const auto is_free = [&](const SharedMaster& child) {
      return std::none_of(next, masters.end(), [&](const SharedMaster& parent) {
        return parent.name != child.name &&
               db.value<bool>(
                   R"(SELECT 1 FROM pragma_foreign_key_list(?) WHERE "table" = ? COLLATE NOCASE)",
                   child.name, parent.name);
      });
    };
    if (const auto free = std::find_if(next, masters.end(), is_free); free != masters.end()) {
      std::rotate(next, free, free + 1);
    }
  }
}

void checkFilter(const Filter& filter, const std::vector<SharedMaster>& masters) {
  for (const std::string& name : filter.masters) {
    if (name != "*" && findNamed(masters, name) == nullptr) {
      fail(ErrorCode::invalid, "{}: {} is not a master file with a primary key; those are {}",
           filter.place, cited(name), namesOf(masters));
    }
  }
  for (const auto& [name, condition] : filter.where) {
    const SharedMaster* master = findNamed(masters, name);
    const Formula formula(condition);
    for (const std::string& field : formula.names()) {
      if (master == nullptr || std::ranges::count(master->columns, field) == 0) {
        fail(ErrorCode::invalid, "{}: :{} is not a shared column of {}", filter.place, field, name);
      }
    }
  }
}

}  // namespace

void RecordSlice::add(Image record) {
  for (const auto& [name, field] : record) {
    bytes += name.size() + valueOf(field).bytes().size();
  }
  records.push_back(std::move(record));
}

bool RecordSlice::isFull() const {
  return records.size() >= records_a_slice || bytes >= limits::mebibyte;
}

Image SharedMaster::shared(Image image) const {
  std::erase_if(image, [&](const auto& field) { return local.contains(field.first); });
  return image;
}

Image SharedMaster::keyOf(const Image& image) const {
  Image parts;
  for (const std::string& column : key) {
    const auto found = image.find(column);
    if (found == image.end()) {
      fail(ErrorCode::refused, "The record has no {}, which is the key of {} here", column, name);
    }
    parts.insert(*found);
  }
  return parts;
}

std::string SharedMaster::keyText(const Image& image) const {
  std::vector<std::string> parts;
  parts.reserve(key.size());
  for (const std::string& column : key) {
    parts.push_back(image.contains(column) ? textOf(image.at(column)) : "?");
  }
  return joined(parts, "/");
}

std::optional<Image> SharedMaster::find(Database& db, const Image& image) const {
  std::vector<Image> found = selectRecords(db, *this, "=", image).records;
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

RecordSlice SharedMaster::sliceAfter(Database& db, const std::optional<Image>& after) const {
  return selectRecords(db, *this, ">", after);
}

std::vector<NamedValue> SharedMaster::valuesOf(const Image& image, Arena& bytes) const {
  std::vector<NamedValue> values;
  for (const auto& [column, field] : image) {
    Value value = valueOf(field);
    if (value.hasBytes() && blobs.contains(column)) {
      const QByteArray digits(value.bytes().data(), std::ssize(value.bytes()));
      value = Value::ofBlob(bytes.keep(QByteArray::fromHex(digits).toStdString()));
    }
    if (std::ranges::count(columns, column) > 0) {
      values.push_back({column, value});
    }
  }
  return values;
}

SharedMasters::SharedMasters(Catalog& catalog, Sandbox& sandbox)
    : catalog_(catalog), sandbox_(sandbox) {
  catalog.onApply([this](Commit& commit, const Definitions& /*previous*/,
                         std::vector<std::string>& changes) { check(commit, changes); });
}

const std::vector<SharedMaster>& SharedMasters::all(Database& db) {
  if (definitions_ == catalog_.current()) {
    return masters_;
  }
  const Definitions& definitions = *catalog_.current();
  const Guard::Columns updated = columnsThatPostingUpdates(sandbox_.guard(), definitions);
  masters_.clear();
  for (const Master& master : sandbox_.masters()) {
    if (master.key.front() < master.columns.size()) {
      masters_.push_back(
          sharedMasterOf(db, master, updated, definitions.part<PollingDefinition>()));
    }
  }
  putParentsFirst(db, masters_);
  definitions_ = catalog_.current();
  return masters_;
}

void SharedMasters::check(Commit& commit, std::vector<std::string>& changes) {
  const Definitions& definitions = *catalog_.current();
  const auto& polling = definitions.part<PollingDefinition>();
  for (const auto& [name, local] : polling.local) {
    const SharedMaster* master = find(commit.db(), name);
    for (const std::string& column : local) {
      if (master != nullptr && !master->local.contains(column)) {
        fail(ErrorCode::invalid, "{}.local: {} is not a column of it, or is part of its key",
             findNamed(definitions.masters, name)->place, cited(column));
      }
    }
  }
  if (polling.links.empty()) {
    return;
  }
  for (const LinkDefinition& link : polling.links) {
    checkFilter(link.send, all(commit.db()));
    checkFilter(link.receive, all(commit.db()));
  }
  for (const SharedMaster& master : all(commit.db())) {
    if (!master.local.empty()) {
      changes.push_back(fmt::format("local, and so not polled, in {}: {}", master.name,
                                    joined({master.local.begin(), master.local.end()})));
    }
  }
}

}  // namespace daybook::polling
