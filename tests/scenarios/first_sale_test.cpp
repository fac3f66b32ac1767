// The README's walk-through, run as it is written.
#include <QFile>
#include <QTest>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class FirstSaleTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theCommandsPrintWhatTheReadmeShows() {
    QFile readme(sourceFolder() + "/README.md");
    QVERIFY(readme.open(QIODevice::ReadOnly));
    const QString section =
        QString(readme.readAll()).section("## Post your first sale", 1).section("\n## ", 0, 0);

    // An `sh` block is commands, and a `text` block is what they print.
    QString script;
    QStringList outputs;
    const QRegularExpression block("```(sh|text)\n(.*?)```",
                                   QRegularExpression::DotMatchesEverythingOption);
    for (const QRegularExpressionMatch& found : block.globalMatch(section)) {
      if (found.captured(1) == "sh") {
        script += found.captured(2);
      } else {
        outputs << found.captured(2);
      }
    }
    QVERIFY(!outputs.isEmpty());

    const QTemporaryDir home;
    const Ended shell =
        runProgram({.program = "bash",
                    .arguments = {"-e", "-o", "pipefail", "-c", script},
                    .folder = home.path(),
                    .environment = {{"HOME", home.path()},
                                    {"PATH", programFolder() + ':' + qgetenv("PATH")}}});
    QVERIFY2(shell.status == 0, qPrintable(shell.err));
    for (const QString& output : outputs) {
      QVERIFY2(shell.out.contains(output), qPrintable(output + "is not in\n" + shell.out));
    }
  }
};

DAYBOOK_TEST(FirstSaleTest)

}  // namespace daybook::test

#include "first_sale_test.moc"
