#include "engine/site/definition_files.h"

#include <fcntl.h>
#include <unistd.h>

#include "engine/books/journal.h"
#include "engine/protocol/definition_files.h"
#include "engine/store/files.h"
#include "engine/values/descriptor.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

namespace fs = std::filesystem;
using protocol::DefinitionFile;
using protocol::EditedFile;

std::optional<std::string> textIfAny(const ReadFile& read, const std::string& path) {
  try {
    return read(path);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::not_found) {
      throw;
    }
    return std::nullopt;
  }
}

// Files with faults are listed too, since they are the ones to be mended.
std::map<std::string, std::string> filesInFolder(const Catalog& catalog) {
  const ReadFile read = catalog.folderFiles();
  std::map<std::string, std::string> files;
  try {
    catalog.read([&](const std::string& path) {
      std::string text = read(path);
      return files[path] = std::move(text);
    });
  } catch (const Error&) {
    const std::shared_ptr<const Definitions> in_force = catalog.published();
    for (const auto& [path, applied] : in_force->files) {
      if (auto text = textIfAny(read, path)) {
        files[path] = std::move(*text);
      }
    }
  }
  return files;
}

std::vector<DefinitionFile> listFiles(const protocol::GetDefinitionFiles& request, Database& db,
                                      const Catalog& catalog) {
  std::vector<DefinitionFile> files;
  if (!request.version) {
    for (const auto& [path, text] : filesInFolder(catalog)) {
      if (!isUtf8(text)) {
        fail(ErrorCode::invalid, "{} is not UTF-8 text; save it as UTF-8", path);
      }
      files.push_back({path, text});
    }
  }
  for (Rows row =
           db.query("SELECT path, text FROM daybook_definitions WHERE version = ? ORDER BY 1",
                    request.version);
       row.next();) {
    files.push_back({row.get<std::string>(0), row.get<std::string>(1)});
  }
  if (request.version && files.empty()) {
    fail(ErrorCode::not_found, "there is no version {} of the definitions", *request.version);
  }
  std::ranges::stable_partition(files, [](const auto& file) { return file.path == "site.toml"; });
  return files;
}

protocol::Applied applyDefinitions(Commit& commit, Catalog& catalog,
                                   const Definitions& definitions) {
  protocol::Applied applied{.changes = catalog.apply(commit, definitions)};
  applied.version = catalog.current()->version;
  if (!applied.changes.empty()) {
    journal(commit, "applied", "definitions",
            fmt::format("version {}: {}", applied.version, joined(applied.changes)));
  }
  return applied;
}

// It reads what applyDefinitions journals: "version 3: changed queue.sales".
std::vector<protocol::DefinitionsVersion> listVersions(
    const protocol::ListDefinitionsVersions& request, const Reading& reading) {
  std::vector<protocol::DefinitionsVersion> versions;
  for (Rows row = reading.db.query(
           "SELECT CAST(substr(detail, 9) AS INTEGER), at, actor, "
           "substr(detail, instr(detail, ':') + 2) FROM daybook_journal "
           "WHERE subject = 'definitions' AND action = 'applied' ORDER BY id DESC LIMIT ?",
           pageSize(request.limit));
       row.next();) {
    auto& version = versions.emplace_back();
    row.into(version.version, version.at, version.actor, version.changes);
  }
  return versions;
}

Definitions readEdited(const Catalog& catalog, const std::vector<EditedFile>& edits) {
  const ReadFile read = catalog.folderFiles();
  for (const EditedFile& edit : edits) {
    if (const auto now = textIfAny(read, edit.path); now != edit.was && now != edit.text) {
      fail(ErrorCode::conflict, "{} was changed by something else meanwhile; reload it", edit.path);
    }
  }
  Definitions definitions = catalog.read([&](const std::string& path) {
    const auto edit = std::ranges::find(edits, path, &EditedFile::path);
    return edit == edits.end() ? read(path) : edit->text;
  });
  for (const EditedFile& edit : edits) {
    if (!edit.was && !definitions.files.contains(edit.path)) {
      fail(ErrorCode::invalid, "{}: nothing in site.toml names this file yet", edit.path);
    }
  }
  return definitions;
}

// All are written out before any replaces its original, so a full disk changes nothing.
void saveFiles(const fs::path& folder, const std::vector<EditedFile>& edits) {
  std::vector<std::pair<fs::path, fs::path>> moves;
  try {
    for (const EditedFile& edit : edits) {
      // A file that sites share may be a link, which must stay one.
      const fs::path path = fs::weakly_canonical(folder / edit.path);
      const fs::path draft = path.parent_path() / ('.' + path.filename().string() + ".saving");
      fs::create_directories(path.parent_path());
      moves.emplace_back(draft, path);
      Descriptor::open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW)
          .write(edit.text, edit.path);
      syncToDisk(draft);
      if (exists(path)) {
        fs::permissions(draft, fs::status(path).permissions());
      }
    }
  } catch (const std::exception&) {
    for (const auto& [draft, path] : moves) {
      ::unlink(draft.c_str());
    }
    throw;
  }
  for (const auto& [draft, path] : moves) {
    moveDurably(draft, path);
  }
}

class Saving : public std::enable_shared_from_this<Saving> {
 public:
  Saving(Store& store, Catalog& catalog, Operations& operations, protocol::SaveDefinitions request,
         Reply<protocol::Applied> reply)
      : store_(store),
        catalog_(catalog),
        operations_(operations),
        request_(std::move(request)),
        reply_(std::move(reply)) {}

  // A dry run comes first, so that nothing is saved which the database would refuse.
  void begin() {
    inBackground([this] {
      definitions_ = readEdited(catalog_, request_.files);
      if (request_.dry_run) {
        apply(Command::Mode::dry_run);
        return;
      }
      store_.writer.submit(
          {.run = [this](Commit& commit) { applyDefinitions(commit, catalog_, definitions_); },
           .done = [self = shared_from_this()](const auto& error) { self->afterDryRun(error); },
           .mode = Command::Mode::dry_run});
    });
  }

 private:
  void afterDryRun(const std::optional<Error>& error) {
    if (error) {
      reply_.refuse(*error);
      return;
    }
    inBackground([this] {
      saveFiles(store_.folder, request_.files);
      apply(Command::Mode::alone);
    });
  }

  void apply(Command::Mode mode) {
    operations_.inCommit(
        [self = shared_from_this()](Commit& commit) {
          return protocol::toJson(applyDefinitions(commit, self->catalog_, self->definitions_));
        },
        reply_.shared(), mode);
  }

  void inBackground(const Task& step) {
    store_.background.post([self = shared_from_this(), step] { self->reply_.guard(step); });
  }

  Store& store_;
  Catalog& catalog_;
  Operations& operations_;
  protocol::SaveDefinitions request_;
  Reply<protocol::Applied> reply_;
  Definitions definitions_;
};

}  // namespace

void serveDefinitionFiles(Store& store, Catalog& catalog, Operations& operations) {
  operations.serve<protocol::Apply>(
      [&](const protocol::Apply& request, const Reply<protocol::Applied>& reply) {
        const auto mode = request.dry_run ? Command::Mode::dry_run : Command::Mode::alone;
        store.background.post([&, mode, reply] {
          reply.guard([&] {
            operations.inCommit(
                [&, definitions = catalog.read(catalog.folderFiles())](Commit& commit) {
                  return protocol::toJson(applyDefinitions(commit, catalog, definitions));
                },
                reply.shared(), mode);
          });
        });
      },
      Operations::Needs::nothing);
  operations.read<protocol::GetDefinitionFiles>([&](const auto& request, const Reading& reading) {
    return listFiles(request, reading.db, catalog);
  });
  operations.read<protocol::ListDefinitionsVersions>(listVersions);
  operations.serve<protocol::SaveDefinitions>(
      [&](protocol::SaveDefinitions request, const Reply<protocol::Applied>& reply) {
        std::make_shared<Saving>(store, catalog, operations, std::move(request), reply)->begin();
      });
}

}  // namespace daybook
