#include "engine/definitions/catalog.h"

#include <fcntl.h>

#include "engine/definitions/stored_text.h"
#include "engine/values/descriptor.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

void listChanges(const std::map<std::string, std::string>& before,
                 const std::map<std::string, std::string>& after,
                 std::vector<std::string>& changes) {
  for (const auto& [name, text] : after) {
    const auto old = before.find(name);
    if (old == before.end() || old->second != text) {
      changes.push_back((old == before.end() ? "added " : "changed ") + name);
    }
  }
  for (const auto& [name, text] : before) {
    if (!after.contains(name)) {
      changes.push_back("removed " + name);
    }
  }
}

void checkFixed(const SiteDefinition& before, const SiteDefinition& after) {
  const auto check = [&](std::string_view key, const auto& was, const auto& is) {
    if (was != is) {
      fail(ErrorCode::invalid, "{}.{}: is fixed once the site exists, and was {}", after.place, key,
           was);
    }
  };
  check("id", before.id, after.id);
  check("currency", before.currency, after.currency);
  check("money_decimals", before.money_decimals, after.money_decimals);
}

}  // namespace

Catalog::Catalog(Store& store)
    : store_(store), staged_(std::make_shared<Definitions>()), published_(staged_) {
  store.writer.join(*this);
}

std::shared_ptr<const Definitions> Catalog::published() const {
  const std::lock_guard lock(mutex_);
  return published_;
}

Definitions Catalog::read(const ReadFile& read_file) const {
  return readDefinitions([&](const std::string& path) { return storedText(read_file(path), path); },
                         readers_);
}

ReadFile Catalog::folderFiles() const {
  return [folder = store_.folder](const std::string& path) {
    return Descriptor::open(folder / path, O_RDONLY | O_NONBLOCK)
        .read(limits::body_bytes + 1, path);
  };
}

std::vector<std::string> Catalog::apply(Commit& commit, Definitions definitions) {
  const std::shared_ptr<const Definitions> previous = staged_;
  std::vector<std::string> changes;
  if (definitions.files == previous->files) {
    return changes;
  }
  if (previous->version > 0) {
    checkFixed(previous->site, definitions.site);
  }
  listChanges(previous->outline, definitions.outline, changes);
  listChanges(previous->files, definitions.files, changes);

  definitions.version = previous->version + 1;
  for (const auto& [path, text] : definitions.files) {
    commit.db().run("INSERT INTO daybook_definitions VALUES (?, ?, ?)", definitions.version, path,
                    text);
  }
  staged_ = std::make_shared<const Definitions>(std::move(definitions));
  for (const OnApply& listener : listeners_) {
    listener(commit, *previous, changes);
  }
  return changes;
}

void Catalog::reload(Database& db) {
  staged_ = published();
  const auto version = db.value<std::int64_t>("SELECT max(version) FROM daybook_definitions");
  if (version.value_or(0) == staged_->version) {
    return;
  }
  Definitions stored = read([&](const std::string& path) {
    return db
        .value<std::string>("SELECT text FROM daybook_definitions WHERE version = ? AND path = ?",
                            version, path)
        .value();
  });
  stored.version = *version;
  staged_ = std::make_shared<const Definitions>(std::move(stored));
  publish();
}

void Catalog::publish() {
  const std::lock_guard lock(mutex_);
  published_ = staged_;
}

}  // namespace daybook
