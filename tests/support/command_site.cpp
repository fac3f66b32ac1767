#include "tests/support/command_site.h"

#include <QDir>
#include <QFile>
#include <QJsonDocument>

namespace daybook::test {

CommandSite::CommandSite(const QString& name) : folder_(scratch_.filePath(name)) {}

QString CommandSite::write(const QString& name, const QByteArray& text) const {
  QFile file(folder_ + '/' + name);
  if (!QDir().mkpath(QFileInfo(file).path()) || !file.open(QIODevice::WriteOnly) ||
      file.write(text) != text.size()) {
    throw std::runtime_error("cannot write " + file.fileName().toStdString());
  }
  return file.fileName();
}

QByteArray CommandSite::read(const QString& name) const {
  QFile file(folder_ + '/' + name);
  if (!file.open(QIODevice::ReadOnly)) {
    throw std::runtime_error("cannot read " + file.fileName().toStdString());
  }
  return file.readAll();
}

Launch CommandSite::command(const QStringList& arguments, const QByteArray& input) const {
  return {programFolder() + "/daybookctl", QStringList{"-s", folder_} + arguments, input};
}

Ended CommandSite::run(const QStringList& arguments, const QByteArray& input) const {
  return runProgram(command(arguments, input));
}

QJsonValue CommandSite::ask(const QStringList& arguments, const QByteArray& input) const {
  return run(QStringList{"--json"} + arguments, input).succeeded().json();
}

qint64 CommandSite::total(const QString& name) const {
  return ask({"status"})["totals"][name].toInteger(-1);
}

std::unique_ptr<Program> CommandSite::serve(const QStringList& options) const {
  auto engine = std::make_unique<Program>(command(QStringList{"serve"} + options));
  if (const QString line = engine->readLine(); line != "ready") {
    throw std::runtime_error("serve printed " + line.toStdString());
  }
  return engine;
}

QString CommandSite::query(const QString& sql) const {
  return runProgram({"sqlite3", {"-init", "/dev/null", "-readonly", folder_ + "/daybook.db", sql}})
      .succeeded()
      .out.trimmed();
}

QByteArray invoiceLine(const QString& key, const QString& price, const QString& stock_code) {
  const QJsonObject data{{"invoice_no", key},   {"stock_code", stock_code},
                         {"quantity", 1},       {"invoice_date", "2026-03-02 09:00:00"},
                         {"unit_price", price}, {"customer_id", 7},
                         {"country", "France"}};
  return QJsonDocument(QJsonObject{{"type", "invoice"}, {"key", key}, {"data", data}})
             .toJson(QJsonDocument::Compact) +
         '\n';
}

}  // namespace daybook::test
