#include "views/definitions/open_files.h"

#include "models/strings.h"

namespace daybook::console {

int OpenFiles::find(const QString& path) const {
  const auto found = std::ranges::find(files_, path, &File::path);
  return found == files_.end() ? -1 : static_cast<int>(found - files_.begin());
}

std::vector<protocol::EditedFile> OpenFiles::edits() const {
  std::vector<protocol::EditedFile> edits;
  for (const File& file : files_) {
    if (file.edited()) {
      edits.push_back(
          {{file.path.toStdString(), exactText(*file.document).toStdString()}, file.was});
    }
  }
  return edits;
}

OpenFiles::File OpenFiles::open(const QString& path, std::optional<std::string> text) {
  QTextDocument* document = editor_.newDocument(path, toQt(text.value_or("")));
  QObject::connect(document, &QTextDocument::contentsChanged, &editor_, edited_);
  QObject::connect(document, &QTextDocument::modificationChanged, &editor_, edited_);
  return {path, std::move(text), document};
}

void OpenFiles::load(const std::vector<protocol::DefinitionFile>& files, bool drop_edits) {
  std::vector<File> old = std::exchange(files_, {});
  for (const protocol::DefinitionFile& fresh : files) {
    const auto known = std::ranges::find(old, toQt(fresh.path), &File::path);
    if (known != old.end() && (known->edited() ? !drop_edits : known->was == fresh.text)) {
      files_.push_back(*known);
      old.erase(known);
    } else {
      files_.push_back(open(toQt(fresh.path), fresh.text));
    }
  }
  for (const File& file : old) {
    if (file.edited() && !drop_edits) {
      files_.push_back(file);
    } else {
      // The editor may be showing it until its page has turned to another.
      file.document->deleteLater();
    }
  }
}

void OpenFiles::write(const QString& path, const QString& text) {
  if (find(path) < 0) {
    files_.push_back(open(path, std::nullopt));
  }
  QTextDocument* document = files_.at(static_cast<std::size_t>(find(path))).document;
  if (exactText(*document) != text) {
    QTextCursor cursor(document);
    cursor.select(QTextCursor::Document);
    cursor.insertText(text);
  }
}

// What was typed while the save was under way stays an edit.
void OpenFiles::markSaved(const std::vector<protocol::EditedFile>& saved) {
  for (File& file : files_) {
    const auto edit =
        std::ranges::find(saved, file.path.toStdString(), &protocol::EditedFile::path);
    if (edit != saved.end()) {
      file.was = edit->text;
      file.document->setModified(exactText(*file.document) != toQt(edit->text));
    }
  }
}

}  // namespace daybook::console
