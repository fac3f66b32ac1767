#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>

// Real programs, as a user's shell runs them. Whatever goes wrong in running one is thrown, which
// fails the test.
namespace daybook::test {

// The repository's root, and the folder of the built programs.
QString sourceFolder();
QString programFolder();

struct Launch {
  QString program;
  QStringList arguments;
  // With none, standard input stays open, for feed().
  std::optional<QByteArray> input = QByteArray();
  QString folder;
  QMap<QString, QString> environment;
};

struct Ended {
  // The exit status, or -1 if a signal ended it.
  int status = 0;
  QString out;
  QString err;

  // Standard output, which must be exactly one JSON value.
  QJsonValue json() const;
  // Itself, if the status is 0.
  const Ended& succeeded() const;
};

// A running program. It is killed when this is destroyed, or when the test's process dies.
class Program {
 public:
  explicit Program(const Launch& launch);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  qint64 pid() const { return process_.processId(); }
  // Returns once the program's pipe has taken all of it.
  void feed(const QByteArray& input);
  // The next line of standard output, without its line break.
  QString readLine();
  Ended finish();
  Ended endWith(int signal);

 private:
  QProcess process_;
};

inline Ended runProgram(const Launch& launch) {
  return Program(launch).finish();
}

}  // namespace daybook::test
