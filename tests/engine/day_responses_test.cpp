#include <QTest>

#include "tests/engine/day_site.h"
#include "tests/support/http_server.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using protocol::TargetDecision;

constexpr const char* async_mode = "mode = \"async\"";
constexpr const char* await_go = "while [ ! -e go ]; do sleep 0.01; done";

// Passes every query, and takes every execute message for later.
HttpAnswer takeForLater(const HttpRequest& request) {
  return request.body.find("QUERY") != std::string::npos ? HttpAnswer{200, R"({"code":0})"}
                                                         : HttpAnswer{202};
}

Files httpTargets(const HttpServer& server, const std::string& day = async_mode) {
  return DaySite::filesWith({}, day,
                            fmt::format(R"([[day.target]]
name = "a"
program = "web"
[[day.target]]
name = "b"
program = "web"
[program.web]
url = "{}")",
                                        server.url()));
}

protocol::ReplyReceipt reply(const DaySite& site, std::size_t target, std::int64_t run,
                             std::int64_t code) {
  return site.call(protocol::ReplyToDay{site.day().targets.at(target).id, run, code, "said so"});
}

}  // namespace

// How targets are asked, and what their responses do to the day.
class DayResponsesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aQueryIsAlwaysSynchronous() {
    const DaySite site(DaySite::filesWith({"a"}, async_mode));
    site.script("a.QUERY", "sleep 0.1; exit 2");
    COMPARE_TEXT(namesOf(site.call(protocol::CheckDay{}).failures), "a:2");
    VERIFY_CONTAINS(site.files().read("a.QUERY.json"), R"("response_required":true)");
  }

  void executeIsSynchronousByDefaultAndRequiresAResponse() {
    const DaySite site(DaySite::filesWith({"a"}));
    const protocol::DayInfo day = site.end();
    QCOMPARE(day.mode, protocol::CloseMode::sync);
    COMPARE_TEXT(
        site.files().read("a.EXECUTE.json"),
        R"({"id":")" + day.targets.at(0).id +
            R"(","run":1,"action":"EXECUTE","site":"shop-1","date":"2026-03-02","force":false,"response_required":true})");
  }

  void aCodeOfZeroLetsTheDayProceedAndItsMessageIsIgnored() {
    const DaySite site(DaySite::filesWith({"a"}));
    site.script("a.QUERY", "echo grumble >&2");
    site.script("a.EXECUTE", "echo grumble >&2");
    QVERIFY(site.call(protocol::CheckDay{}).ok);
    const protocol::DayInfo day = site.end();
    QCOMPARE(day.state, DayState::complete);
    COMPARE_TEXT(day.targets.at(0).message, "");
  }

  void aCodeOtherThanZeroAbortsWithItsMessageAndAllFailuresAreListed() {
    const DaySite site(DaySite::filesWith({"a", "b", "c"}));
    site.script("a.QUERY", "echo 'Till 3 is open' >&2; exit 4");
    site.script("c.QUERY", "exit 5");
    site.submit(sale("1", "Z"));
    const protocol::DayInfo day = site.end();
    QCOMPARE(day.state, DayState::open);
    COMPARE_TEXT(namesOf(day.failures), "stuck a:4 c:5");
    COMPARE_TEXT(day.failures.at(1).message, "Till 3 is open");
    COMPARE_TEXT(site.called(), "");
  }

  void noResponseWithinTheReplyTimeoutIsACheckErrorAndTheDayIsNotEnded() {
    const DaySite site(DaySite::filesWith({"a"}, "reply_timeout = \"200ms\""));
    site.script("a.QUERY", "sleep 60");
    const protocol::DayInfo day = site.end();
    QCOMPARE(day.state, DayState::open);
    COMPARE_TEXT(namesOf(day.failures), "a:-1");
  }

  void theDayIsCompleteInProgressBeforeAnyMessageAndEachAwaitsTheLast() {
    const DaySite site(DaySite::filesWith({"a", "b"}));
    site.script("a.EXECUTE", await_go);
    site.call(protocol::EndDay{DaySite::first()});
    QTRY_VERIFY(site.called() == "a");
    QCOMPARE(site.day().state, DayState::complete_in_progress);
    COMPARE_TEXT(statesOf(site.day()), "running pending");
    site.files().write("go", "");
    QCOMPARE(site.after(DayState::complete_in_progress).state, DayState::complete);
    COMPARE_TEXT(site.called(), "a b");
  }

  void aFailedExecuteMakesItCompleteFailedAndOnlyTheRestIsCalledAgain() {
    const DaySite site(DaySite::filesWith({"a", "b", "c", "d", "e"}));
    site.script("c.EXECUTE", "echo 'The ledger is locked' >&2; exit 3");
    const protocol::DayInfo failed = site.end();
    QCOMPARE(failed.state, DayState::complete_failed);
    COMPARE_TEXT(failed.failure, "c answered 3: The ledger is locked");
    COMPARE_TEXT(statesOf(failed), "succeeded succeeded failed pending pending");
    site.script("c.EXECUTE", "");
    const protocol::DayInfo mended = site.end();
    QCOMPARE(mended.state, DayState::complete);
    COMPARE_TEXT(mended.targets.at(2).id, failed.targets.at(2).id);
    COMPARE_TEXT(site.called(), "a b c c d e");
  }

  void anExecuteThatTimesOutIsNotCalledAgainUntilASupervisorDecides_data() {
    QTest::addColumn<int>("decision");
    QTest::addColumn<QString>("calls");
    QTest::newRow("retry") << static_cast<int>(TargetDecision::retry) << "a a b";
    QTest::newRow("done") << static_cast<int>(TargetDecision::done) << "a b";
    QTest::newRow("waive") << static_cast<int>(TargetDecision::waive) << "a b";
  }
  void anExecuteThatTimesOutIsNotCalledAgainUntilASupervisorDecides() {
    QFETCH(int, decision);
    QFETCH(QString, calls);
    const DaySite site(DaySite::filesWith({"a", "b"}, "reply_timeout = \"1s\""));
    site.script("a.EXECUTE", "sleep 60");
    COMPARE_TEXT(statesOf(site.end()), "outcome_unknown pending");
    site.script("a.EXECUTE", "");
    VERIFY_CONTAINS(errorOf([&] {
                      site.end({DaySite::first(), true, "hurry"});
                    }),
                    "a never answered");
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::DecideTarget{"b", TargetDecision::waive, "no"});
                    }),
                    "b is pending");
    site.call(protocol::DecideTarget{"a", static_cast<TargetDecision>(decision), "I looked"});
    QCOMPARE(site.end().state, DayState::complete);
    COMPARE_TEXT(site.called(), calls.toStdString());
  }

  void asyncSendsAllAtOnceAndDoesNotWait() {
    const DaySite site(DaySite::filesWith({"a", "b"}, async_mode));
    site.script("a.EXECUTE", await_go);
    site.script("b.EXECUTE", await_go);
    QCOMPARE(site.end().state, DayState::complete_waiting);
    QTRY_COMPARE(site.called().size(), 3);
    VERIFY_CONTAINS(site.files().read("a.EXECUTE.json"), R"("response_required":false)");
    site.files().write("go", "");
    QCOMPARE(site.after(DayState::complete_waiting).state, DayState::complete);
  }

  void theDayIsCompleteWaitingUntilTheLastResponseAcrossARestart() {
    const HttpServer server(takeForLater);
    DaySite site(httpTargets(server));
    site.end();
    QTRY_VERIFY(statesOf(site.day()) == "awaiting awaiting");
    QCOMPARE(reply(site, 1, 1, 0).state, DayState::complete_waiting);
    site.restart();
    // A second reply changes nothing.
    QVERIFY(!reply(site, 1, 1, 9).counted);
    VERIFY_CONTAINS(errorOf([&] { reply(site, 0, 2, 0); }), "last sent to in run 1");
    QCOMPARE(reply(site, 0, 1, 0).state, DayState::complete);
    QCOMPARE(server.requests().size(), 4);
  }

  void theFirstErrorMakesItCompleteFailedAndALaterZeroStillCounts() {
    const HttpServer server(takeForLater);
    const DaySite site(httpTargets(server));
    site.end();
    QTRY_VERIFY(statesOf(site.day()) == "awaiting awaiting");
    QCOMPARE(reply(site, 0, 1, 7).state, DayState::complete_failed);
    QCOMPARE(reply(site, 1, 1, 0).state, DayState::complete_failed);
    site.end();
    QTRY_VERIFY(statesOf(site.day()) == "awaiting succeeded");
    QCOMPARE(reply(site, 0, 2, 0).state, DayState::complete);
  }

  void silenceEndsByTheDeadlineAndAnErrorOfAnEarlierRunChangesNothing() {
    const HttpServer server(takeForLater);
    const DaySite site(httpTargets(server, std::string(async_mode) + "\nreply_deadline = \"1s\""));
    site.end();
    VERIFY_CONTAINS(site.after(DayState::complete_waiting).failure, "within 1 s");
    site.apply(httpTargets(server));
    site.call(protocol::DecideTarget{"a", TargetDecision::retry, "nothing came"});
    site.call(protocol::DecideTarget{"b", TargetDecision::done, "it is there"});
    site.end();
    QCOMPARE(reply(site, 0, 1, 7).state, DayState::complete_waiting);
    QCOMPARE(site.call(protocol::StopWaiting{"going home"}).state, DayState::complete_failed);
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::ReplyToDay{"nobody", 1, 0}); }), "not_found");
  }

  void aReplyMayComeBeforeTheSendIsAnswered() {
    std::filesystem::path folder;
    const HttpServer server([&](const HttpRequest& request) {
      if (request.body.find("EXECUTE") != std::string::npos) {
        const protocol::JsonDocument message(request.body);
        Client(folder).call(protocol::ReplyToDay{message.root().find("id")->plain(), 1, 0});
      }
      return takeForLater(request);
    });
    DaySite site(httpTargets(server));
    folder = site.folder();
    site.end();
    site.after(DayState::complete_waiting);
    site.restart();
    QCOMPARE(site.day().state, DayState::complete);
    COMPARE_TEXT(statesOf(site.day()), "succeeded succeeded");
  }

  void anHttpTargetMustAnswerWithACode() {
    const HttpServer server(
        {{200, "<html>Sign in</html>"}, {200, R"({"code":12,"message":"Not yet"})"}});
    const DaySite site(httpTargets(server, ""));
    const auto failures = site.call(protocol::CheckDay{}).failures;
    COMPARE_TEXT(namesOf(failures), "a:-1 b:12");
    COMPARE_TEXT(failures.at(1).message, "Not yet");
  }

  void stoppingTheWaitEndsARunningTarget() {
    const DaySite site(DaySite::filesWith({"a"}, async_mode));
    site.script("a.EXECUTE", "sleep 60");
    site.end();
    QTRY_VERIFY(site.called() == "a");
    site.call(protocol::StopWaiting{});
    QTRY_VERIFY(statesOf(site.day()) == "outcome_unknown");
  }

  void aSqlTargetsQueryIsRolledBackAndAThenScriptRunsAlone() {
    Files files = DaySite::filesWith({"a"}, "", R"(then = "then.sql"
[[day.target]]
name = "s"
program = "s"
[program.s]
sql = "s.sql")");
    files["s.sql"] =
        "UPDATE item SET on_hand = on_hand + 1 WHERE code = 'A';\n"
        "SELECT refuse('Sales on ' || $date) FROM daybook_register WHERE $action = 'QUERY'";
    files["then.sql"] = "SELECT refuse('Not now')";
    const DaySite site(files);
    site.script("a.EXECUTE", R"(echo '{"stock": 7}')");
    QVERIFY(site.call(protocol::CheckDay{}).ok);
    COMPARE_TEXT(site.end().failure, "a answered 1: Not now");
    site.apply({{"then.sql", "UPDATE item SET on_hand = @stock WHERE code = 'B'"}});
    QCOMPARE(site.end().state, DayState::complete);
    COMPARE_TEXT(site.called(), "a");
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "101 7");
    site.submit(sale("1"));
    COMPARE_TEXT(site.call(protocol::CheckDay{}).failures.at(0).message, "Sales on 2026-03-03");
  }
};
DAYBOOK_TEST(DayResponsesTest)

}  // namespace daybook::test

#include "day_responses_test.moc"
