#pragma once

#include <QTemporaryDir>

#include "tests/manual/page.h"
#include "tests/support/program.h"

namespace daybook::test {

// Follows a page from top to bottom, in one shell with a home folder of its own, as
// docs/architecture.md tells. It works in the background from the moment that it is made.
class Reader {
 public:
  // `beginning` is one of the begin_ functions of reader.sh.
  Reader(const Page& page, const QString& beginning);

  // Waits for the end of the page. Gives what went wrong and where, or nothing.
  QString finish();

 private:
  struct Step {
    int line = 0;
    QString command;
    std::optional<QString> output;
  };

  void plan(const Page& page);
  QString save(const Block& block, const QString& text) const;
  QString outputFile(std::size_t step) const;

  QString path_;
  QTemporaryDir scratch_;
  std::vector<Step> steps_;
  std::optional<Program> shell_;
};

}  // namespace daybook::test
