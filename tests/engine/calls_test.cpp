#include <QTest>

#include "tests/support/fixture_programs.h"
#include "tests/support/http_server.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using protocol::WaitFor;

// The shop, posted by the probe, which takes its order from the key.
struct ProbeSite : TestSite {
  explicit ProbeSite(const std::string& program, const std::string& queue = "",
                     const std::string& file = "PROBE")
      : TestSite(Shop{.queue = queue,
                      .program = fmt::format("run = \"{}\"\nbackoff = \"10ms\"\n{}", file, program),
                      .extra = {{"then.sql",
                                 "UPDATE item SET on_hand = @calls WHERE code = :item;\n"
                                 "SELECT refuse('not B') WHERE :item = 'B'"}}}
                     .files()) {
    installFixture(folder(), "PROBE");
    installFixture(folder(), "PROBE.so");
  }

  std::string called() const {
    std::vector<std::string> keys;
    for (const ProbeCall& call : probeCalls(folder())) {
      keys.push_back(call.param1);
    }
    return joined(keys, " ");
  }
  protocol::ItemInfo stuck() const { return call(protocol::ListStuck{}).at(0); }
};

}  // namespace

class CallsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aProgramGetsTheTransactionAndEachCallIsKept() {
    const ProbeSite site("");
    QCOMPARE(site.submit(sale("echo") + sale("print:hello"), WaitFor::posted).posted, 2);
    const protocol::TimelineStep call = site.show("echo").timeline.at(1);
    VERIFY_CONTAINS(
        call.output.value(),
        R"({"id":1,"type":"sale","key":"echo","origin":"shop-1","date":"2026-03-02","data":{"item":"A",)");
    QCOMPARE(call.code, 0);
    QVERIFY(call.took_us > 0);
    VERIFY_CONTAINS(site.show("print:hello").timeline.at(1).output.value(), "hello");
    COMPARE_TEXT(site.problems(), "");
  }

  void aPassingFailureIsRetriedUpToItsAttemptsAndARefusalIsNot() {
    const ProbeSite site("attempts = 3");
    site.submit(sale("later:2"), WaitFor::posted);
    site.submit(sale("later"), WaitFor::posted);
    site.submit(sale("refuse:4"), WaitFor::posted);
    COMPARE_TEXT(site.called(), "later:2 later:2 later:2 later later later refuse:4");
    const auto stuck = site.call(protocol::ListStuck{});
    QCOMPARE(stuck.at(0).class_, StuckClass::exhausted);
    QCOMPARE(stuck.at(1).class_, StuckClass::refused);
    COMPARE_TEXT(stuck.at(1).message.value(), "the probe refuses");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::MarkStuckDone{{stuck.at(1).id}}); }),
                    "outcome is known");
  }

  void anItemThatBacksOffHoldsAnOrderedQueueAcrossARestart() {
    TestSite site(
        Shop{.queue = R"(order = "ordered")", .program = "run = \"PROBE\"\nbackoff = \"1h\""}
            .files());
    installFixture(site.folder(), "PROBE");
    site.submit(sale("later:1") + sale("b") + sale("c"));
    QTRY_COMPARE(site.queue().state, MonitorState::blocked);
    site.restart();
    VERIFY_CONTAINS(site.show("c").why, "It waits behind sale later:1, which is to be tried again");
    VERIFY_CONTAINS(site.show("later:1").why, "It will be tried again in ");
    QCOMPARE(probeCalls(site.folder()).size(), 1);
    site.clock().jump(std::chrono::hours(1));
    site.restart();
    site.drain();
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register"), "later:1 b c");
  }

  void aBackOffHoldsWhenTheClockIsPutBack() {
    TestSite site(Shop{.program = "run = \"PROBE\"\nbackoff = \"300ms\""}.files());
    installFixture(site.folder(), "PROBE");
    site.submit(sale("later:1"));
    QTRY_VERIFY(site.show("later:1").timeline.size() > 1);
    site.clock().jump(-std::chrono::days(1));
    site.restart();
    QCOMPARE(site.drain().totals.posted, 1);
  }

  void aCrashIsOutcomeUnknownUntilAPersonDecides() {
    const ProbeSite site("then = \"then.sql\"", "", "PROBE.DLL");
    site.apply({{"then.sql", "UPDATE item SET on_hand = on_hand - 1 WHERE code = :item"}});
    const protocol::Receipt receipt =
        site.submit(sale("crash") + sale("fine") + sale("crash:1"), WaitFor::posted);
    QCOMPARE(receipt.stuck, 2);
    QCOMPARE(site.stuck().class_, StuckClass::outcome_unknown);
    site.call(protocol::MarkStuckDone{{site.show("crash").id}});
    site.call(protocol::RetryStuck{{site.show("crash:1").id}});
    QCOMPARE(site.drain().totals.posted, 3);
    COMPARE_TEXT(site.called(), "crash fine crash:1 crash:1");
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item WHERE code = 'A'"), "97");
  }

  void anIdempotentLibraryThatAlwaysCrashesEndsUpStuckWhileOthersRun() {
    const ProbeSite site("idempotent = true\nattempts = 3", "", "PROBE.DLL");
    std::string batch;
    for (int key = 0; key < 300; ++key) {
      batch += sale(key == 150 ? "crash" : std::to_string(key));
    }
    QCOMPARE(site.submit(batch, WaitFor::posted).posted, 299);
    QCOMPARE(site.stuck().class_, StuckClass::exhausted);
    QCOMPARE(probeCalls(site.folder()).size(), 302);
    COMPARE_TEXT(site.problems(), "");
  }

  void runsOfCallsKeepAStrictOrder() {
    const ProbeSite site("idempotent = true", R"(order = "ordered")", "PROBE.DLL");
    std::string batch;
    std::vector<std::string> keys;
    for (int key = 0; key < 200; ++key) {
      keys.push_back((key % 50 == 30 ? "later:1/" : "") + std::to_string(key));
      batch += sale(keys.back());
    }
    site.submit(batch, WaitFor::posted);
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register"), joined(keys, " "));
    QCOMPARE(probeCalls(site.folder()).size(), 204);
    COMPARE_TEXT(site.problems(), "");
  }

  void aFailedThenScriptIsRetriedWithoutTheCall() {
    const ProbeSite site("then = \"then.sql\"", "", "PROBE.DLL");
    site.submit(sale("a") + sale("b", "B"), WaitFor::posted);
    VERIFY_CONTAINS(site.stuck().why, "Its call succeeded, but the script after it failed: not B");
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "1 100");
    site.apply({{"then.sql", "UPDATE item SET on_hand = @calls WHERE code = :item"}});
    site.call(protocol::RetryStuck{{site.stuck().id}});
    site.drain();
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "1 2");
    COMPARE_TEXT(site.called(), "a b");
  }

  void workersChangeLiveAndNeverShareAKey() {
    const ProbeSite site("", "order = \"keyed\"\nworkers = 2");
    site.submit(sale("wait:go/a1") + sale("wait:go/a2") + sale("wait:go/b", "B") +
                sale("wait:go/c", "C") + sale("wait:go/d", "D"));
    QTRY_COMPARE(probeCalls(site.folder()).size(), 2);
    QCOMPARE(site.queue().busy_workers, 2);
    QCOMPARE(site.show("wait:go/b").state, WorkState::running);
    site.call(protocol::SetWorkers{"sales", 8});
    QTRY_COMPARE(probeCalls(site.folder()).size(), 4);
    QCOMPARE(site.show("wait:go/a2").state, WorkState::waiting);
    // Cancel lets these four finish.
    QCOMPARE(site.call(protocol::CancelMonitor{"sales"}).state, MonitorState::stopping);
    site.files().write("go", "");
    QCOMPARE(site.drain().totals.posted, 4);
    QCOMPARE(site.queue().state, MonitorState::stopped);
  }

  void cancelNowEndsRunningPrograms() {
    const ProbeSite site("");
    site.submit(sale("hang") + sale("next"));
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1);
    site.call(protocol::CancelMonitor{.name = "sales", .now = true});
    QCOMPARE(site.drain().totals.waiting, 1);
    QCOMPARE(site.stuck().class_, StuckClass::outcome_unknown);
    QVERIFY(!isRunning(probeCalls(site.folder()).at(0).pid));
  }

  void aStoppingEngineLetsRunningWorkFinish() {
    ProbeSite site("");
    site.submit(sale("sleep:200") + sale("next"));
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1);
    site.stop();
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register LIMIT 1"), "sleep:200");
  }

  void aMonitorWhoseProgramCannotStartFailsAndChargesNothing() {
    const ProbeSite site("", "", "NOENTRY.DLL");
    installFixture(site.folder(), "NOENTRY.so");
    site.submit(sale("1"));
    QCOMPARE(site.drain().totals.waiting, 1);
    QCOMPARE(site.queue().state, MonitorState::failed);
    VERIFY_CONTAINS(site.show("1").why, "VA_Main");
    QCOMPARE(site.call(protocol::ListWaiting{"sales"}).at(0).attempts, 0);
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_journal WHERE action = 'restarted'"), "3");

    std::filesystem::remove(site.folder() / "programs/NOENTRY.so");
    std::filesystem::copy(site.folder() / "programs/PROBE.so",
                          site.folder() / "programs/NOENTRY.so");
    site.call(protocol::InitiateMonitor{"sales"});
    QCOMPARE(site.drain().totals.posted, 1);
  }

  void theIdempotencyKeyChangesOnlyAfterADefiniteFailure() {
    const HttpServer server({{.status = 503},
                             {.manner = HttpAnswer::Manner::drop},
                             {.status = 429},
                             {.status = 400},
                             {.status = 200}});
    const TestSite site(Shop{
        .program = fmt::format("url = \"{}\"\nidempotent = true\nbackoff = \"5ms\"", server.url())}
                            .files());
    site.submit(sale("1"), WaitFor::posted);
    site.call(protocol::RetryStuck{{ItemId{1}}});
    QCOMPARE(site.drain().totals.posted, 1);
    std::string endings;
    for (const HttpRequest& request : server.requests()) {
      endings += request.headers.at("idempotency-key").back();
    }
    COMPARE_TEXT(endings, "01112");
  }
};
DAYBOOK_TEST(CallsTest)

}  // namespace daybook::test

#include "calls_test.moc"
