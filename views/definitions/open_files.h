#pragma once

#include "engine/protocol/definition_files.h"
#include "views/definitions/code_editor.h"

namespace daybook::console {

// One set of the definitions' files, as documents of an editor.
class OpenFiles {
 public:
  struct File {
    QString path;
    // As it was read; none for a file that has not been saved yet.
    std::optional<std::string> was;
    QTextDocument* document = nullptr;

    bool edited() const { return !was || document->isModified(); }
  };

  // `edited` hears of each change to a text.
  OpenFiles(CodeEditor& editor, std::function<void()> edited)
      : editor_(editor), edited_(std::move(edited)) {}

  const std::vector<File>& all() const { return files_; }
  // -1 if there is none.
  int find(const QString& path) const;
  std::vector<protocol::EditedFile> edits() const;

  // A file that has been edited is left alone, unless `drop_edits`.
  void load(const std::vector<protocol::DefinitionFile>& files, bool drop_edits);
  // As an edit, which can be undone. The file is added if need be.
  void write(const QString& path, const QString& text);
  void markSaved(const std::vector<protocol::EditedFile>& saved);

 private:
  File open(const QString& path, std::optional<std::string> text);

  CodeEditor& editor_;
  std::function<void()> edited_;
  std::vector<File> files_;
};

}  // namespace daybook::console
