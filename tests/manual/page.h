#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace daybook::test {

// A fenced block of a page.
struct Block {
  int line = 0;
  QString language;
  // Its fence says `not-run` after the language.
  bool not_run = false;
  QString text;
  // The file that a comment on its first line names, as in `-- schema.sql`; or empty.
  QString file;
  // The `text` block that follows an `sh` block, with no prose between them.
  std::optional<QString> output;
};

// README.md, or a page of docs/.
struct Page {
  // `file` is a path from the repository's root.
  explicit Page(QString file);

  // What a link may have after its #, by GitHub's rule.
  QStringList anchors() const;

  QString path;
  std::vector<Block> blocks;
  // All but the blocks.
  QString prose;
};

QStringList allPages();

// The whole of a file, which must exist.
QString contentsOf(const QString& path);

// Whether `shown` is `actual`, but for spacing and dates. In `shown`, … stands for any part of a
// line or, on a line of its own, for any number of lines.
bool shows(const QString& shown, const QString& actual);

}  // namespace daybook::test
