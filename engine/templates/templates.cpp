#include "engine/templates/templates.h"

#include <fcntl.h>

#include <QDirIterator>

#include "engine/values/descriptor.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

std::string embeddedText(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) {
    fail(ErrorCode::internal, "{} was not built in", path.toStdString());
  }
  return file.readAll().toStdString();
}

// A site's folder holds its books, so one that is made here is its owner's alone.
void makePrivateFolder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  if (error) {
    fail(ErrorCode::refused, "cannot make the folder {}: {}", folder.string(), error.message());
  }
}

}  // namespace

// A template's summary is the comment on the first line of its site.toml.
std::vector<SiteTemplate> siteTemplates() {
  const QDir root(":/templates");
  std::vector<SiteTemplate> found;
  for (const QString& name : root.entryList(QDir::Dirs, QDir::Name)) {
    const std::string definitions = embeddedText(root.filePath(name + "/site.toml"));
    found.push_back(
        {name.toStdString(), std::string(trimmed(split(definitions, '\n').front().substr(1)))});
  }
  return found;
}

std::vector<std::string> writeTemplate(const std::string& name,
                                       const std::filesystem::path& folder) {
  std::vector<std::string> names;
  for (const SiteTemplate& known : siteTemplates()) {
    if (known.name == name) {
      return writeEmbedded("templates/" + name, folder);
    }
    names.push_back(known.name);
  }
  fail(ErrorCode::not_found, "there is no template {}; choose from: {}", cited(name),
       joined(names));
}

std::vector<std::string> writeEmbedded(const std::string& embedded,
                                       const std::filesystem::path& folder) {
  const QDir source(QString::fromStdString(":/" + embedded));
  std::map<std::string, std::string> files;
  for (QDirIterator file(source.path(), QDir::Files, QDirIterator::Subdirectories);
       file.hasNext();) {
    const QString path = file.next();
    files[source.relativeFilePath(path).toStdString()] = embeddedText(path);
  }
  return writeNewFiles(files, folder);
}

std::vector<std::string> writeNewFiles(const std::map<std::string, std::string>& files,
                                       const std::filesystem::path& folder) {
  makePrivateFolder(folder);
  // All are checked first, so that a refusal leaves the folder as it was.
  std::vector<std::string> names;
  for (const auto& [name, text] : files) {
    std::error_code unreadable;
    if (exists(std::filesystem::symlink_status(folder / name, unreadable))) {
      fail(ErrorCode::refused, "{} already exists; choose a new or empty folder",
           (folder / name).string());
    }
    names.push_back(name);
  }
  for (const auto& [name, text] : files) {
    const std::filesystem::path path = folder / name;
    makePrivateFolder(path.parent_path());
    Descriptor::open(path, O_WRONLY | O_CREAT | O_EXCL).write(text, path.string());
  }
  return names;
}

}  // namespace daybook
