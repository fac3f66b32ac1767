#include "tests/support/program.h"

#include <sys/prctl.h>

#include <QJsonDocument>

#include <csignal>

#include "tests/support/sanitized.h"

namespace daybook::test {
namespace {

constexpr int program_patience_ms = sanitized ? 240'000 : 60'000;

[[noreturn]] void giveUpOn(const QProcess& process, const QString& why) {
  throw std::runtime_error(
      (process.program() + ' ' + process.arguments().join(' ') + ": " + why).toStdString());
}

}  // namespace

QString sourceFolder() {
  return DAYBOOK_SOURCE;
}

QString programFolder() {
  return DAYBOOK_BIN;
}

QJsonValue Ended::json() const {
  const QJsonDocument document = QJsonDocument::fromJson(out.toUtf8());
  if (document.isNull()) {
    throw std::runtime_error(("not one JSON value: " + out + err).toStdString());
  }
  return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

const Ended& Ended::succeeded() const {
  if (status != 0) {
    throw std::runtime_error(QString("status %1: %2%3").arg(status).arg(out, err).toStdString());
  }
  return *this;
}

Program::Program(const Launch& launch) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  // A developer's own site must never be what a test's command falls back on.
  environment.remove("DAYBOOK_SITE");
  for (const auto& [name, value] : launch.environment.asKeyValueRange()) {
    environment.insert(name, value);
  }
  process_.setProcessEnvironment(environment);
  process_.setWorkingDirectory(launch.folder);
  process_.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGKILL); });
  process_.start(launch.program, launch.arguments);
  if (!process_.waitForStarted(program_patience_ms)) {
    giveUpOn(process_, process_.errorString());
  }
  if (launch.input) {
    feed(*launch.input);
    process_.closeWriteChannel();
  }
}

Program::~Program() {
  process_.kill();
  process_.waitForFinished(program_patience_ms);
}

void Program::feed(const QByteArray& input) {
  process_.write(input);
  while (process_.bytesToWrite() > 0 && process_.waitForBytesWritten(program_patience_ms)) {
  }
}

QString Program::readLine() {
  while (!process_.canReadLine()) {
    if (!process_.waitForReadyRead(program_patience_ms)) {
      giveUpOn(process_, "printed no line: " + process_.readAllStandardError());
    }
  }
  return QString::fromUtf8(process_.readLine().chopped(1));
}

Ended Program::finish() {
  if (process_.state() != QProcess::NotRunning && !process_.waitForFinished(program_patience_ms)) {
    giveUpOn(process_, "did not end");
  }
  return {process_.exitStatus() == QProcess::NormalExit ? process_.exitCode() : -1,
          process_.readAllStandardOutput(), process_.readAllStandardError()};
}

Ended Program::endWith(int signal) {
  // Once it has ended its id is 0, which to kill() means the whole process group.
  if (pid() > 0) {
    ::kill(static_cast<pid_t>(pid()), signal);
  }
  return finish();
}

}  // namespace daybook::test
