// What tells of daybookctl's commands: --help, the manual page, completion and docs/commands.md.
#include <QFile>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class HelpTest : public QObject {
  Q_OBJECT

  // It is never made, since none of this needs a site.
  CommandSite nowhere_;
  // By the words that name the command.
  QMap<QString, QString> helps_;

  static QString printedBy(const QStringList& words) {
    return runProgram({programFolder() + "/daybookctl", words}).succeeded().out;
  }

  static QStringList offersAfter(const QStringList& words) {
    return printedBy(QStringList{"--complete"} + words)
        .remove(QRegularExpression("\t.*"))
        .split('\n', Qt::SkipEmptyParts);
  }

 private Q_SLOTS:
  void initTestCase() {
    for (QList<QStringList> left{{}}; !left.isEmpty();) {
      const QStringList command = left.takeLast();
      helps_[command.join(' ')] = printedBy(command + QStringList{"--help"});
      for (const QString& word : offersAfter(command + QStringList{""})) {
        left.append(command + QStringList{word});
      }
    }
    QVERIFY(helps_.contains("day target waive"));
  }

  void helpAndVersionNeedNoSite() {
    QVERIFY(nowhere_.run({"--version"}).succeeded().out.startsWith("daybookctl "));
    QVERIFY(nowhere_.ask({"--version"})["version"].toString().contains('.'));
    QCOMPARE(nowhere_.ask({"--help"})["help"].toString(), helps_[""]);
    QCOMPARE(printedBy({"help", "stuck", "discard"}), helps_["stuck discard"]);
    QCOMPARE(helps_["stuck discard"].section('\n', 0, 0),
             "Usage: daybookctl stuck discard [ID...] --reason TEXT [OPTIONS]");
  }

  void everyHelpFitsATerminal() {
    const QRegularExpression too_long("^.{81,}", QRegularExpression::MultilineOption);
    for (const QString& help : helps_) {
      QCOMPARE(too_long.match(help).captured(), "");
    }
  }

  void everyExampleIsGoodUsage() {
    const QRegularExpression example("^  (daybookctl .*)", QRegularExpression::MultilineOption);
    const auto examples = example.globalMatch(helps_.values().join('\n'));
    QVERIFY(examples.hasNext());
    for (const QRegularExpressionMatch& found : examples) {
      // In an empty folder, so that all but `init` stop for want of a site.
      const QTemporaryDir empty;
      const Ended ended = runProgram({.program = "sh",
                                      .arguments = {"-c", "exec " + found.captured(1)},
                                      .folder = empty.path(),
                                      .environment = {{"PATH", programFolder()}}});
      QVERIFY2(ended.status == 0 || ended.status == 1, qPrintable(found.captured(1) + ended.err));
    }
  }

  void theManualsHaveEveryCommandAndOption() {
    QFile file(sourceFolder() + "/docs/commands.md");
    QVERIFY(file.open(QIODevice::ReadOnly));
    const QString reference = file.readAll();
    const QString page = printedBy({"--manual-page"}).replace("\\-", "-");
    const QRegularExpression option("--[a-z-]+");
    for (const auto& [command, help] : helps_.asKeyValueRange()) {
      QVERIFY2(reference.contains('`' + command), qPrintable(command));
      QVERIFY2(page.contains("\\fB" + command), qPrintable(command));
      for (const QRegularExpressionMatch& found : option.globalMatch(help)) {
        QVERIFY2(reference.contains(found.captured()) && page.contains(found.captured()),
                 qPrintable(found.captured()));
      }
    }
  }

  void bashCompletes_data() {
    QTest::addColumn<QString>("offers");
    QTest::newRow("st") << "status stuck";
    QTest::newRow("-s day st") << "status stuck";
    QTest::newRow("day --json target w") << "waive";
    QTest::newRow("stuck retry 1 --c") << "--cause --connect --ca-file";
    QTest::newRow("token add till --role su") << "support supervisor";
    QTest::newRow("stuck resolve 1 --take =") << "theirs ours";
    QTest::newRow("stuck resolve 1 --take = o") << "ours";
    QTest::newRow("submit s") << "";
  }

  void bashCompletes() {
    QFETCH(const QString, offers);
    const QString script = R"(source "$0"; COMP_WORDS=(daybookctl "$@"); COMP_CWORD=$#
                              _daybookctl; echo "${COMPREPLY[@]}")";
    const Ended shell = runProgram(
        {.program = "bash",
         .arguments =
             QStringList{"-c", script, sourceFolder() + "/packaging/completion/daybookctl.bash"} +
             QString(QTest::currentDataTag()).split(' '),
         .environment = {{"PATH", programFolder() + ':' + qgetenv("PATH")}}});
    QCOMPARE(shell.succeeded().out.trimmed(), offers);
  }
};

DAYBOOK_TEST(HelpTest)

}  // namespace daybook::test

#include "help_test.moc"
