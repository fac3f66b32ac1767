#include "engine/protocol/jobs.h"

#include <QTest>

#include "engine/values/daily.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using namespace std::chrono_literals;
using protocol::JobAction;
using protocol::JobState;

Files shopWithJobs(const std::string& more = "") {
  return Shop{
      .more =
          "[program.probe]\nrun = \"PROBE.DLL\"\n[program.restock]\nsql = \"restock.sql\"\n" + more,
      .extra = {{"restock.sql",
                 "UPDATE item SET on_hand = on_hand + $param2 WHERE code = $param1"}}}
      .files();
}

protocol::JobDetail finished(const TestSite& site, ItemId id) {
  site.call(protocol::AwaitJob{id});
  return site.call(protocol::ShowJob{id});
}

std::string stockOfA(const TestSite& site) {
  return site.sql("SELECT on_hand FROM item WHERE code = 'A'");
}

constexpr const char* daily =
    "[job.daily]\nprogram = \"restock\"\nparam1 = \"A\"\nparam2 = \"1\"\nat = \"01:30\"";

}  // namespace

class JobsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aJobKeepsItsStatusDurationAndOutput() {
    const TestSite site(shopWithJobs());
    installFixture(site.folder(), "PROBE.so");
    const auto good = finished(site, site.call(protocol::RunJob{"probe", "print:done", "two"}).id);
    QCOMPARE(good.state, JobState::done);
    QCOMPARE(good.code, 0);
    QVERIFY(good.took_us > 0);
    VERIFY_CONTAINS(good.output, "done");
    COMPARE_TEXT(probeCalls(site.folder()).at(0).param2, "two");
    QCOMPARE(probeCalls(site.folder()).at(0).id, number(good.id));

    const std::int64_t host = site.call(protocol::ListPrograms{}).at(1).hosts.at(0).pid;
    site.call(protocol::RecycleProgram{"probe"});
    QTRY_VERIFY(!isRunning(host));

    const auto bad = finished(site, site.call(protocol::RunJob{"probe", "refuse:3"}).id);
    QCOMPARE(bad.state, JobState::stuck);
    QCOMPARE(bad.code, 3);
    COMPARE_TEXT(site.call(protocol::ListStuck{}).at(0).kind, "job");
    QCOMPARE(site.call(protocol::ListJobs{}).at(0).id, bad.id);
    // Jobs are not transactions.
    QCOMPARE(site.status().totals.stuck, 0);
    COMPARE_TEXT(site.problems(), "");
  }

  void whatAScriptChangesIsAudited() {
    const TestSite site(shopWithJobs());
    QCOMPARE(finished(site, site.call(protocol::RunJob{"restock", "A", "5"}).id).code, 0);
    COMPARE_TEXT(site.sql("SELECT register_id, after FROM daybook_audit"),
                 R"(NULL|{"on_hand":105})");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::RunJob{"post"}); }),
                    "there is no parameter :quantity");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::RunJob{"nothing"}); }),
                    "there are post, probe");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::RunJob{.program = "probe", .at = "soon"}); }),
                    "at: ");
  }

  void aJobWaitsForItsTimeInTheSitesZoneAndCanBeHeld() {
    TestSite site(shopWithJobs(), "2026-07-01T12:00:00Z");
    const protocol::JobInfo job = site.call(protocol::RunJob{"restock", "A", "1", "jobs", "9:00"});
    QCOMPARE(job.state, JobState::scheduled);
    COMPARE_TEXT(formatInstant(job.due_at.value()), "2026-07-02T08:00:00.000Z");
    QCOMPARE(site.call(protocol::ControlJob{job.id, JobAction::hold}).state, JobState::held);
    QCOMPARE(site.call(protocol::ControlJob{job.id, JobAction::release}).state,
             JobState::scheduled);
    site.restart();
    site.drain();
    COMPARE_TEXT(stockOfA(site), "100");
    site.clock().jump(20h);
    QTRY_COMPARE(site.call(protocol::ShowJob{job.id}).state, JobState::done);
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::ControlJob{job.id, JobAction::cancel});
                    }),
                    "has finished");
  }

  void aHeldOrCancelledJobLetsAnOrderedQueueGoOn() {
    const TestSite site(shopWithJobs("[queue.jobs]\norder = \"ordered\"\nautostart = false"));
    const auto add = [&](const char* count) {
      return site.call(protocol::RunJob{"restock", "A", count}).id;
    };
    const ItemId held = add("1");
    const ItemId cancelled = add("10");
    add("100");
    site.call(protocol::ControlJob{held, JobAction::hold});
    QCOMPARE(site.call(protocol::ControlJob{cancelled, JobAction::cancel}).state,
             JobState::cancelled);
    site.call(protocol::InitiateMonitor{"jobs"});
    site.drain();
    COMPARE_TEXT(stockOfA(site), "200");
    site.call(protocol::ControlJob{held, JobAction::release});
    site.drain();
    COMPARE_TEXT(stockOfA(site), "201");
    COMPARE_TEXT(site.problems(), "");
  }

  void aDailyJobRunsOnceInTheRepeatedHourAndOnceAfterMissedDays() {
    TestSite site(shopWithJobs(daily), "2026-10-24T12:00:00Z");
    const auto next = [&] {
      return formatInstant(site.call(protocol::ListSchedules{}).at(0).next_at);
    };
    COMPARE_TEXT(next(), "2026-10-25T00:30:00.000Z");
    site.clock().set("2026-10-25T00:30:00Z");
    QTRY_VERIFY(stockOfA(site) == "101");
    site.clock().set("2026-10-25T01:30:00Z");
    site.restart();
    site.drain();
    COMPARE_TEXT(stockOfA(site), "101");

    site.stop();
    site.clock().jump(72h);
    site.start();
    site.drain();
    COMPARE_TEXT(stockOfA(site), "102");

    site.call(protocol::HoldSchedule{"daily"});
    site.clock().jump(24h);
    QTRY_VERIFY(next() == "2026-10-30T01:30:00.000Z");
    QCOMPARE(site.call(protocol::ListJobs{}).size(), 2);
  }

  void aTimeInTheSkippedHourStillComes() {
    const TimeZone london("Europe/London");
    COMPARE_TEXT(formatInstant(instantAt(london, Date::parse("2026-03-29"), 90min)),
                 "2026-03-29T01:30:00.000Z");
    COMPARE_TEXT(formatInstant(instantAt(london, Date::parse("2026-03-29"), 12h)),
                 "2026-03-29T11:00:00.000Z");
    COMPARE_TEXT(
        formatInstant(instantAt(TimeZone("Pacific/Auckland"), Date::parse("2026-01-01"), 0h)),
        "2025-12-31T11:00:00.000Z");
  }
};
DAYBOOK_TEST(JobsTest)

}  // namespace daybook::test

#include "jobs_test.moc"
