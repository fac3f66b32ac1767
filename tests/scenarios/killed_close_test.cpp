// The engine dies, or its disk fills, in the middle of a close or of a call.
#include <sys/resource.h>

#include <QDate>
#include <QTest>

#include <csignal>

#include "tests/scenarios/closing_site.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/http_server.h"
#include "tests/support/suite.h"

namespace daybook::test {

class KilledCloseTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aKillAtEachStepLeavesTheRightState_data() {
    QTest::addColumn<QString>("mode");
    QTest::addColumn<QString>("call");
    QTest::addColumn<QString>("state");
    QTest::addColumn<QString>("targets");
    const auto row = [](const char* mode, const char* call, const char* state, const char* after) {
      QTest::addRow("%s, in %s", mode, call) << mode << call << state << after;
    };
    for (const char* mode : {"sync", "async"}) {
      row(mode, "b QUERY", "open", "pending pending pending pending");
      row(mode, "post S-1", "complete", "succeeded succeeded succeeded succeeded");
    }
    row("sync", "a EXECUTE", "complete_failed", "outcome_unknown pending pending pending");
    row("sync", "b EXECUTE", "complete_failed", "succeeded succeeded outcome_unknown pending");
    row("sync", "c EXECUTE", "complete_failed", "succeeded succeeded succeeded outcome_unknown");
    row("async", "b EXECUTE", "complete_waiting", "succeeded succeeded outcome_unknown succeeded");
  }

  void aKillAtEachStepLeavesTheRightState() {
    QFETCH(QString, mode);
    QFETCH(QString, call);
    QFETCH(QString, state);
    QFETCH(QString, targets);
    const ClosingSite site(mode, "idempotent = true");
    site.write("hold " + call, "");
    auto engine = site.serve();
    site.sell("S-1");
    Program ending(site.command({"day", "end", ClosingSite::first_day, "--wait"}));
    const QList<qint64> held = site.heldProcesses();
    if (call.startsWith("post")) {
      QTRY_COMPARE(site.day()["state"].toString(), "complete_in_progress");
    } else if (call.endsWith("EXECUTE")) {
      QTRY_COMPARE(site.targetStates(), QString(targets).replace("outcome_unknown", "running"));
    }
    engine->endWith(SIGKILL);
    QCOMPARE(ending.finish().status, 1);
    QTRY_VERIFY(std::ranges::none_of(held, isRunning));
    site.remove("hold " + call);

    engine = site.serve();
    QTRY_COMPARE(site.day()["state"].toString(), state);
    QCOMPARE(site.targetStates(), targets);
    if (state == "complete_failed") {
      const Ended refused = site.run({"day", "end", ClosingSite::first_day});
      QCOMPARE(refused.status, 1);
      QVERIFY(refused.err.contains("never answered"));
    }
    finishAndCheck(site, ClosingSite::first_day);
    QCOMPARE(site.day()["amount"].toString(), "2.50");
  }

  void aKillWhileAReplyIsAwaitedGoesOnWaiting() {
    const HttpServer bank(std::vector<HttpAnswer>{{200, R"({"code":0})"}, {202}});
    const ClosingSite site("async", "",
                           QString("[[day.target]]\nname = 'bank'\nprogram = 'bank'\n"
                                   "[program.bank]\nurl = '%1'\n")
                               .arg(QString::fromStdString(bank.url())));
    auto engine = site.serve();
    const QString id =
        site.ask({"day", "end", ClosingSite::first_day})["targets"][4]["id"].toString();
    const QString waiting = "succeeded succeeded succeeded succeeded awaiting";
    QTRY_COMPARE(site.targetStates(), waiting);
    engine->endWith(SIGKILL);

    engine = site.serve();
    QCOMPARE(site.day()["state"].toString(), "complete_waiting");
    QCOMPARE(site.targetStates(), waiting);
    site.ask({"day", "reply", "--id", id, "--run", "1", "--code", "0"});
    engine->endWith(SIGKILL);
    QCOMPARE(site.day()["state"].toString(), "complete");
    QCOMPARE(std::ssize(bank.requests()), 2);
  }

  void aKillBetweenStepsExecutesNoTargetTwice_data() {
    QTest::addColumn<QString>("mode");
    QTest::newRow("sync") << "sync";
    QTest::newRow("async") << "async";
  }

  // Nothing is held, so the kills fall around the commits that follow each of a close's six calls.
  void aKillBetweenStepsExecutesNoTargetTwice() {
    QFETCH(QString, mode);
    const ClosingSite site(mode);
    auto engine = site.serve();
    for (int round = 0; round < 18; ++round) {
      const QString date = QDate(2020, 1, 1).addDays(round).toString(Qt::ISODate);
      const int before = site.calls();
      Program ending(site.command({"day", "end", date, "--wait"}));
      site.awaitCalls("", before + 1 + round % 6);
      QThread::usleep(static_cast<unsigned long>(round / 6) * 1000);
      engine->endWith(SIGKILL);
      ending.finish();
      engine = site.serve();
      finishAndCheck(site, date);
    }
  }

  void aKillDuringAPostingCallLeavesItInDoubtUnlessIdempotent_data() {
    QTest::addColumn<bool>("idempotent");
    QTest::newRow("not idempotent") << false;
    QTest::newRow("idempotent") << true;
  }

  void aKillDuringAPostingCallLeavesItInDoubtUnlessIdempotent() {
    QFETCH(bool, idempotent);
    const ClosingSite site("sync", idempotent ? "idempotent = true" : "");
    site.write("hold post S-1", "");
    const auto engine = site.serve();
    site.sell("S-1");
    site.sell("S-2");
    const QList<qint64> held = site.heldProcesses();
    QVERIFY(std::ranges::all_of(held, isRunning));
    engine->endWith(SIGKILL);
    QTRY_VERIFY(std::ranges::none_of(held, isRunning));
    site.remove("hold post S-1");

    QCOMPARE(site.ask({"show", "sale", "S-1"})["state"].toString(),
             idempotent ? "waiting" : "stuck");
    site.ask({"drain"});
    QCOMPARE(site.calls("post S-1"), idempotent ? 2 : 1);
    QCOMPARE(site.calls("post S-2"), 1);
    QCOMPARE(site.total("posted"), idempotent ? 2 : 1);
    QCOMPARE(site.ask({"stuck", "list"})[0]["class"].toString(),
             idempotent ? "" : "outcome_unknown");
    QVERIFY(site.ask({"verify"})["ok"].toBool());
  }

  void aFinishedCallThatCannotBeRecordedIsNotMadeAgain_data() {
    QTest::addColumn<QString>("call");
    QTest::newRow("posting") << "post S-1";
    QTest::newRow("day target") << "b EXECUTE";
  }

  void aFinishedCallThatCannotBeRecordedIsNotMadeAgain() {
    QFETCH(QString, call);
    const ClosingSite site;
    site.write("hold " + call, "");
    const auto engine = site.serve();
    site.sell("S-1");
    Program ending(site.command({"day", "end", ClosingSite::first_day}));
    site.heldProcesses();
    QTRY_COMPARE(site.day()["state"].toString(), "complete_in_progress");

    QVERIFY(limitFiles(*engine, 1));
    site.remove("hold " + call);
    QTRY_VERIFY(site.ask({"status"})["fault"].isString());
    QCOMPARE(site.day()["state"].toString(), "complete_in_progress");
    QVERIFY(limitFiles(*engine, RLIM_INFINITY));

    QTRY_COMPARE_WITH_TIMEOUT(site.day()["state"].toString(), "complete", 30'000);
    QCOMPARE(site.calls(call), 1);
    QCOMPARE(site.total("posted"), 1);
  }

 private:
  static bool limitFiles(const Program& engine, rlim_t bytes) {
    const rlimit limit{bytes, RLIM_INFINITY};
    return prlimit(static_cast<pid_t>(engine.pid()), RLIMIT_FSIZE, &limit, nullptr) == 0;
  }

  // As a supervisor would: finds out what each target in doubt did, says so, and ends the day.
  static void finishAndCheck(const ClosingSite& site, const QString& date) {
    for (const auto& each : site.day(date)["targets"].toArray()) {
      if (const QJsonObject target = each.toObject(); target["state"] == "outcome_unknown") {
        const QString name = target["name"].toString();
        const bool ran = site.calls(name + " EXECUTE " + date) > 0;
        site.ask({"day", "target", ran ? "done" : "retry", name, "--reason", "looked"});
      }
    }
    QCOMPARE(site.ask({"day", "end", date, "--wait"})["state"].toString(), "complete");
    for (const QString name : {"a", "b", "c"}) {
      QCOMPARE(site.calls(name + " EXECUTE " + date), 1);
    }
    QCOMPARE(site.query("SELECT runs FROM tally WHERE date = '" + date + "'"), "1");
    QVERIFY(site.ask({"verify"})["ok"].toBool());
  }
};

DAYBOOK_TEST(KilledCloseTest)

}  // namespace daybook::test

#include "killed_close_test.moc"
