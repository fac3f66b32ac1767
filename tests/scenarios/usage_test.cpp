// Exit statuses and --json, which scripts depend on.
#include <unistd.h>

#include <QDir>
#include <QTest>

#include <csignal>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class UsageTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { site_.init(); }

  void aFailureHasItsStatusAndNamesItsCause_data() {
    QTest::addColumn<int>("status");
    QTest::addColumn<QString>("code");
    QTest::addColumn<QString>("mention");
    const auto usage = [](const char* line, const char* mention) {
      QTest::newRow(line) << 2 << "usage" << mention;
    };
    usage(" ", "name a command");
    usage("stauts", R"("stauts" (did you mean status?))");
    usage("stauts --help", "stauts");
    usage("day ned", "did you mean end?");
    usage("submit - --wiat", "did you mean --wait?");
    usage("submit - --wait=yes", "--wait takes no value");
    usage("submit - --type", "give --type once, with its value");
    usage("stuck discard 1 --reason --cause=x", "give --reason once, with its value");
    usage("status --token-file token", "--token-file goes with --connect");
    usage("init --currency EUR", "--currency goes with --from");
    usage("record put item", "FIELD=VALUE is required");
    usage("stuck try 1 --line 2", "--line goes with --set");
    usage("job list --limit -1", "--limit");
    usage("status --fast", "--fast");
    usage("status verify", "verify");
    usage("monitor", "shutdown or workers");
    usage("monitor stop sales", "stop");
    usage("monitor start", "NAME");
    usage("monitor workers sales many", "many");
    usage("submit", "FILE");
    usage("submit - --key a --batch b", "--key and --batch");
    usage("submit - --key a,,b", "empty column");
    usage("submit - --date 2026-02-30", "2026-02-30");
    usage("submit - --type a --type b", "--type");
    usage("stuck retry", "--cause");
    usage("stuck retry 1 --cause x", "ID and --cause");
    usage("stuck discard 1", "--reason");
    usage("token add till --role boss", "supervisor");
    usage("journal list --limit 0", "--limit");
    QTest::newRow("show invoice none") << 1 << "not_found"
                                       << "none";
    QTest::newRow("monitor start status") << 1 << "not_found"
                                          << "status";
    QTest::newRow("submit missing.csv") << 1 << "not_found"
                                        << "missing.csv";
    QTest::newRow("stuck retry --cause none") << 1 << "not_found"
                                              << "none";
    QTest::newRow("stuck list --queue seles") << 1 << "not_found"
                                              << "seles";
    QTest::newRow("link add bath out --folder missing") << 1 << "not_found"
                                                        << "missing";
    QTest::newRow("init --template bank") << 1 << "not_found"
                                          << "retail";
    QTest::newRow("init") << 1 << "refused"
                          << "already exists";
  }

  void aFailureHasItsStatusAndNamesItsCause() {
    QFETCH(int, status);
    QFETCH(QString, code);
    QFETCH(QString, mention);
    const QStringList words = QString(QTest::currentDataTag()).split(' ', Qt::SkipEmptyParts);

    const Ended plain = site_.run(words);
    QCOMPARE(plain.status, status);
    QCOMPARE(plain.out, "");
    QVERIFY2(plain.err.contains(mention), qPrintable(plain.err));

    const Ended json = site_.run(words + QStringList{"--json"});
    QCOMPARE(json.status, status);
    QCOMPARE(json.json()["error"]["code"].toString(), code);
    QVERIFY(json.json()["error"]["message"].toString().contains(mention));
  }

  void anEmptyValueIsAsGoodAsNone() {
    const Ended discard = site_.run({"stuck", "discard", "1", "--reason", ""});
    QCOMPARE(discard.status, 2);
    QVERIFY2(discard.err.contains("--reason is empty"), qPrintable(discard.err));
  }

  void jsonMayStandAnywhere() {
    for (int place = 0; place <= 4; ++place) {
      QStringList words{"monitor", "workers", "sales", "3"};
      words.insert(place, "--json");
      QCOMPARE(site_.run(words).succeeded().json()["workers"].toInt(), 3);
    }
  }

  void theSiteComesFromTheOptionThenTheVariableThenTheFolder() {
    const CommandSite empty;
    empty.write("note.txt", "");
    const auto status = [&](const QStringList& words, const QString& variable, const QString& in) {
      return runProgram({.program = programFolder() + "/daybookctl",
                         .arguments = words,
                         .folder = in,
                         .environment = {{"DAYBOOK_SITE", variable}}})
          .status;
    };
    QCOMPARE(status({"status", "-s", site_.folder()}, empty.folder(), empty.folder()), 0);
    QCOMPARE(status({"status"}, site_.folder(), empty.folder()), 0);
    QCOMPARE(status({"status"}, empty.folder(), site_.folder()), 1);
    QCOMPARE(status({"status"}, "", site_.folder()), 0);
    QCOMPARE(status({"status", "-s", ""}, "", site_.folder()), 2);
    const Ended stray = runProgram({.program = programFolder() + "/daybookctl",
                                    .arguments = {"status"},
                                    .folder = empty.folder(),
                                    .environment = {{"DAYBOOK_SITE", ""}}});
    QVERIFY2(stray.err.contains("name one with -s"), qPrintable(stray.err));
    QCOMPARE(QDir(empty.folder()).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
             QStringList{"note.txt"});
  }

  void rootStartsNoEngineInAnothersSite() {
    const CommandSite site;
    site.init();
    const QByteArray lock = QFile::encodeName(site.folder() + "/daybook.lock");
    const auto engine = site.serve();
    if (::geteuid() != 0 || ::chown(lock.constData(), 4242, 4242) != 0) {
      QSKIP("Only root can give a site away.");
    }
    QCOMPARE(site.run({"status"}).status, 0);
    engine->endWith(SIGTERM);
    const Ended alone = site.run({"drain"});
    QCOMPARE(alone.status, 1);
    QVERIFY2(alone.err.contains("sudo -u '#4242'"), qPrintable(alone.err));
  }

  void outputThatCannotBeWrittenIsAFailure() {
    const Launch status = site_.command({"status"});
    const Ended full = runProgram(
        {"sh", QStringList{"-c", R"("$0" "$@" >/dev/full)", status.program} + status.arguments});
    QCOMPARE(full.status, 1);
    QVERIFY2(full.err.contains("cannot write"), qPrintable(full.err));
  }

  void usersTextCannotCommandTheTerminal() {
    const CommandSite site;
    site.init();
    const QString escape = "\x1b[2J";
    QList<Ended> runs{site.run({"submit", "-", "--wait"}, invoiceLine("A", "-1", escape))};
    site.ask({"monitor", "cancel", "sales", "--reason", escape});
    for (const QStringList& words : QList<QStringList>{{"status"},
                                                       {"stuck", "list"},
                                                       {"show", "invoice", "A"},
                                                       {"journal", "list"},
                                                       {escape}}) {
      runs.append(site.run(words));
    }
    for (const Ended& run : runs) {
      const QString shown = run.out + run.err;
      QVERIFY2(shown.contains("\\x1b[2J") && !shown.contains('\x1b'), qPrintable(shown));
    }
  }

 private:
  CommandSite site_;
};

DAYBOOK_TEST(UsageTest)

}  // namespace daybook::test

#include "usage_test.moc"
