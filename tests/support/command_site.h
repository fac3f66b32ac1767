#pragma once

#include <QTemporaryDir>

#include <memory>

#include "tests/support/program.h"

namespace daybook::test {

// A site in a temporary folder, reached only as a user reaches one: through daybookctl, its files
// and the sqlite3 shell.
class CommandSite {
 public:
  // The folder does not exist until init() or write() makes it. `name` may have several levels.
  explicit CommandSite(const QString& name = "site");

  const QString& folder() const { return folder_; }
  void init() const { run({"init", "--template", "retail"}).succeeded(); }
  // These take a name within the folder. write() gives the file's path.
  QString write(const QString& name, const QByteArray& text) const;
  QByteArray read(const QString& name) const;

  Launch command(const QStringList& arguments, const QByteArray& input = {}) const;
  Ended run(const QStringList& arguments, const QByteArray& input = {}) const;
  // The answer, with --json, of a command that must succeed.
  QJsonValue ask(const QStringList& arguments, const QByteArray& input = {}) const;
  // One of the status's totals, such as "posted".
  qint64 total(const QString& name) const;
  // Returns once the engine is ready.
  std::unique_ptr<Program> serve(const QStringList& options = {}) const;
  // The rows as lines, with "|" between the values.
  QString query(const QString& sql) const;

 private:
  QTemporaryDir scratch_;
  QString folder_;
};

// A one-line invoice of the retail template, as a line of JSON.
QByteArray invoiceLine(const QString& key, const QString& price = "2.50",
                       const QString& stock_code = "MUG");

}  // namespace daybook::test
