// The day and job commands, as a script uses them.
#include <QFile>
#include <QTest>

#include <csignal>

#include "tests/scenarios/closing_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class DayCommandsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aFailedCheckAndAFailedCloseHaveStatusOneAndSayWhy() {
    const ClosingSite site;
    site.sell("S-1");
    site.write("fail b QUERY", "");
    const Ended check = site.run({"day", "check", "--json"});
    QCOMPARE(check.status, 1);
    QCOMPARE(check.json()["ok"], false);
    QCOMPARE(check.json()["failures"][0]["name"], "b");
    QCOMPARE(check.json()["failures"][0]["code"], 12);
    QCOMPARE(check.json()["failures"][0]["message"], "b is out of order");
    const Ended refused = site.run({"day", "end", first_day, "--json"});
    QCOMPARE(refused.status, 1);
    QCOMPARE(refused.json()["state"], "open");
    QCOMPARE(site.run({"day", "end", first_day, "--force"}).status, 2);
    QCOMPARE(site.run({"day", "end", "yesterday"}).status, 2);

    site.remove("fail b QUERY");
    site.write("fail b EXECUTE", "");
    const Ended failed = site.run({"day", "end", first_day, "--json"});
    QCOMPARE(failed.status, 1);
    QCOMPARE(failed.json()["state"], "complete_failed");
    QCOMPARE(failed.json()["targets"][2]["code"], 12);
    QVERIFY(site.run({"status"}).out.contains("2020-01-01 is complete_failed"));

    site.ask({"day", "target", "waive", "b", "--reason", "=by phone"});
    const QJsonValue day = site.ask({"day", "end", first_day});
    QCOMPARE(day["state"], "complete");
    QCOMPARE(day["posted"], 1);
    QCOMPARE(day["seal"].toString().size(), 64);
    QCOMPARE(site.ask({"day", "end", first_day})["run"], 2);
    QCOMPARE(site.calls("a EXECUTE"), 1);
    QCOMPARE(site.ask({"day", "show"})["date"], "2020-01-02");
  }

  void anAsyncEndReturnsAtOnceButItsOwnEngineLetsTheCallsFinish() {
    const ClosingSite site("async");
    site.write("hold c EXECUTE", "");
    Program ending(site.command({"day", "end", first_day, "--json"}));
    QVERIFY(ending.readLine().contains(R"("state":"complete_waiting")"));
    site.remove("hold c EXECUTE");
    QCOMPARE(ending.finish().status, 0);
    QCOMPARE(site.day()["state"], "complete");
  }

  void aCloseInDoubtIsSettledByAReplyOrARetry_data() {
    QTest::addColumn<bool>("by_reply");
    QTest::newRow("reply") << true;
    QTest::newRow("retry") << false;
  }

  void aCloseInDoubtIsSettledByAReplyOrARetry() {
    QFETCH(bool, by_reply);
    const ClosingSite site("async");
    site.write("hold c EXECUTE", "");
    const auto engine = site.serve();
    const QString id = site.ask({"day", "end", first_day})["targets"][3]["id"].toString();
    site.heldProcesses();
    QTRY_COMPARE(site.targetStates(), "succeeded succeeded succeeded running");
    engine->endWith(SIGKILL);
    site.remove("hold c EXECUTE");
    site.ask(by_reply ? QStringList{"day", "reply", "--id", id, "--run", "1", "--code", "0"}
                      : QStringList{"day", "target", "retry", "c", "--reason", "it did nothing"});
    QCOMPARE(site.day()["state"], "complete");
    QCOMPARE(site.calls("c EXECUTE"), by_reply ? 1 : 2);
  }

  void interruptingTheCommandLeavesTheCloseRunningAndStopWaitingEndsIt() {
    const ClosingSite site;
    site.write("hold a EXECUTE", "");
    const auto engine = site.serve();
    Program ending(site.command({"day", "end", first_day}));
    site.heldProcesses();
    QVERIFY(ending.endWith(SIGINT).err.contains("interrupted"));
    QCOMPARE(site.day()["state"], "complete_in_progress");
    QCOMPARE(site.ask({"day", "stop-waiting"})["state"], "complete_failed");
    QTRY_COMPARE(site.targetStates(), "outcome_unknown pending pending pending");
  }

  void catchingUpEndsDaysInOrderAndStopsAtAFailure() {
    const ClosingSite site("async");
    QCOMPARE(site.ask({"day", "catch-up", "--to", "2020-01-03"})["days"].toArray().size(), 3);
    QCOMPARE(site.ask({"day", "catch-up", "--to", "2020-01-03"})["days"].toArray().size(), 0);
    site.write("fail c EXECUTE", "");
    const Ended stopped = site.run({"day", "catch-up", "--json"});
    QCOMPARE(stopped.status, 1);
    QCOMPARE(stopped.json()["days"].toArray().size(), 1);
    QCOMPARE(site.day("2020-01-04")["state"], "complete_failed");
  }

  void theReportsCsvKeepsNumbersAndMakesNoFormula() {
    const ClosingSite site;
    site.ask({"monitor", "cancel", "sales"});
    site.ask({"submit", "-"}, R"({"type":"sale","key":"=1+1","data":{"price":"-2.50"}})");
    site.ask({"day", "end", first_day, "--force", "--reason", "@home, early"});
    const QString csv = site.run({"day", "report", first_day, "--csv"}).succeeded().out;
    QVERIFY(csv.contains("\nsale,'=1+1,shop,2020-01-01,-2.50\n"));
    QVERIFY(csv.contains("\nshop,sale,-2.50,2.50,0.00,0.00,0.00,0.00\n"));
    QVERIFY(csv.contains(",\"'@home, early\"\n"));
    QVERIFY(site.run({"day", "report", first_day}).out.contains("complete, forced"));
  }

  void aJobRunsNowOrLaterAndCanBeHeldReleasedAndCancelled() {
    const ClosingSite site("sync", "", "[job.nightly]\nprogram = 'a'\nat = '03:00'\n");
    const QJsonValue done = site.ask({"job", "run", "a", "one", "two", "--wait"});
    QCOMPARE(done["state"], "done");
    QCOMPARE(done["code"], 0);
    QCOMPARE(done["output"], "a ran\n");
    QCOMPARE(site.calls("a one two"), 1);
    site.write("fail a bad", "");
    const Ended failed = site.run({"job", "run", "a", "bad", "--wait", "--json"});
    QCOMPARE(failed.status, 1);
    QCOMPARE(failed.json()["code"], 12);

    const QString id = QString::number(
        site.ask({"job", "run", "b", "--at", "2101-01-01 06:00"})["id"].toInteger());
    QCOMPARE(site.ask({"job", "hold", id})["state"], "held");
    QCOMPARE(site.ask({"job", "release", id})["state"], "scheduled");
    QCOMPARE(site.ask({"job", "cancel", id})["state"], "cancelled");
    QCOMPARE(site.ask({"job", "show", id})["timeline"].toArray().size(), 3);
    QCOMPARE(site.ask({"job", "list"}).toArray().size(), 3);
    QCOMPARE(site.run({"job", "run", "b", "--at", "18:30+02:00"}).status, 1);
    site.ask({"job", "hold", "nightly"});
    QCOMPARE(site.ask({"job", "schedules"})[0]["held"], true);
  }

  void threeRealDaysEndInOrderAndAChangedAmountIsFound() {
    const QString data = sourceFolder() + "/../shared/data/retail/";
    if (!QFile::exists(data)) {
      QSKIP("The Online Retail data is not beside the repository.");
    }
    const QMap<QString, QString> amounts{
        {"2010-12-01", "58635.560"}, {"2010-12-02", "46207.280"}, {"2010-12-03", "45620.460"}};
    const CommandSite site;
    for (const QString name : {"site.toml", "schema.sql", "post_invoice.sql"}) {
      QFile file(sourceFolder() + "/resources/templates/retail/" + name);
      QVERIFY(file.open(QIODevice::ReadOnly));
      site.write(name, file.readAll().replace("[site]\n", "[site]\nfirst_day = 2010-12-01\n"));
    }
    site.ask({"apply"});
    for (const QString& date : amounts.keys()) {
      site.ask({"submit", data + date + ".csv", "--type", "invoice", "--group-by", "InvoiceNo",
                "--date-column", "InvoiceDate"});
    }
    QCOMPARE(site.run({"day", "end", "2010-12-02"}).status, 1);
    for (const QString& date : amounts.keys()) {
      const QJsonValue day = site.ask({"day", "end", date});
      QCOMPARE(day["state"], "complete");
      QCOMPARE(day["amount"].toString(), amounts[date]);
    }
    QVERIFY(site.ask({"verify"})["ok"].toBool());

    runProgram({"sqlite3",
                {"-init", "/dev/null", site.folder() + "/daybook.db",
                 "UPDATE daybook_log SET amount = amount + 1 WHERE key = '536600'"}})
        .succeeded();
    const Ended verdict = site.run({"verify", "--json"});
    QCOMPARE(verdict.status, 1);
    QVERIFY(!verdict.json()["problems"].toArray().isEmpty());
    for (const auto& problem : verdict.json()["problems"].toArray()) {
      QVERIFY2(problem.toString().contains("2010-12-02"), qPrintable(problem.toString()));
    }
  }

 private:
  static constexpr const char* first_day = ClosingSite::first_day;
};

DAYBOOK_TEST(DayCommandsTest)

}  // namespace daybook::test

#include "day_commands_test.moc"
