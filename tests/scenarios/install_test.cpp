// What `cmake --install` leaves is whole, and works from any prefix.
#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace daybook::test {

class InstallTest : public QObject {
  Q_OBJECT

  QTemporaryDir prefix_;

 private Q_SLOTS:
  void initTestCase() {
    // One at a time, which leaves the build's install_manifest.txt to a real installation.
    for (const char* component : {"engine", "console"}) {
      runProgram({"cmake",
                  {"--install", programFolder() + "/..", "--prefix", prefix_.path(), "--component",
                   component}})
          .succeeded();
    }
  }

  void theDemoRunsAndAFilePosts() {
    const Ended trial =
        runProgram({.program = sourceFolder() + "/packaging/try-installed",
                    .arguments = {"engine"},
                    .environment = {{"PATH", prefix_.filePath("bin") + ":/usr/bin:/bin"}}});
    QVERIFY2(trial.status == 0, qPrintable(trial.err));
  }

  void theConsoleStarts() {
    QVERIFY(runProgram({prefix_.filePath("bin/daybook"), {"--version"}})
                .succeeded()
                .out.startsWith("daybook "));
  }

  void aProgramBuildsAgainstTheHeader() {
    const Ended compiler =
        runProgram({"cc",
                    {"-I", prefix_.filePath("include"), "-DDAYBOOK_EXECUTABLE", "-o",
                     prefix_.filePath("job"), "-xc", "-"},
                    "#include <daybook/job.h>\n"
                    "void VA_Main(char *one, char *two, long *id) { daybook_job_output(one); }\n"});
    QVERIFY2(compiler.status == 0, qPrintable(compiler.err));
    QCOMPARE(runProgram({prefix_.filePath("job"), {"{}", "", "1"}}).succeeded().out.trimmed(),
             "{}");
  }

  void everythingElseIsThere() {
    for (const char* file :
         {"lib/systemd/system/daybook@.service", "share/applications/daybook.desktop",
          "share/bash-completion/completions/daybookctl", "share/doc/daybook/docs/install.md",
          "share/doc/daybook-engine/copyright", "share/icons/hicolor/scalable/apps/daybook.svg",
          "share/man/man1/daybook.1.gz", "share/man/man1/daybookctl.1.gz",
          "share/metainfo/example.daybook.console.metainfo.xml"}) {
      QVERIFY2(QFileInfo(prefix_.filePath(file)).size() > 0, file);
    }
  }
};

DAYBOOK_TEST(InstallTest)

}  // namespace daybook::test

#include "install_test.moc"
