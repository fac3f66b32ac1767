#include <QTest>

#include <future>
#include <random>

#include "engine/books/sha256.h"
#include "engine/days/close.h"
#include "tests/engine/day_site.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using namespace std::chrono_literals;

const Date monday = DaySite::first();
const Date tuesday = monday.plusDays(1);

std::string currentDateOf(const DaySite& site) {
  return std::string(site.status().day.date.text());
}

std::string dated(const std::string& key, Date date, const std::string& item = "A") {
  return sale(key, item, 1, "2.50", fmt::format(R"("date":"{}")", date.text()));
}

CloseEvent randomEvent(std::mt19937& random, const Close& close) {
  const std::string target(1, static_cast<char>('a' + random() % 3));
  const std::int64_t run = close.run - static_cast<std::int64_t>(random() % 4 == 0);
  const std::array<CloseEvent, 11> events{
      close_event::Begin{random() % 2 == 0 ? CloseMode::sync : CloseMode::async,
                         false,
                         "x",
                         {{"a"}, {"b"}, {"c"}}},
      close_event::Drained(),
      close_event::Proceed(),
      close_event::Proceed(),
      close_event::Taken{target, run},
      close_event::Answered{target, run, 0},
      close_event::Answered{target, run, 1},
      close_event::Lost{target, run},
      close_event::GiveUp(),
      close_event::Decide{target, static_cast<protocol::TargetDecision>(random() % 3)},
      close_event::EngineRestarted()};
  return events.at(random() % events.size());
}

// What a supervisor can always do, with targets that now work.
void takeTheWayOut(Close& close) {
  advance(close, close_event::GiveUp(), {});
  advance(close, close_event::EngineRestarted(), {});
  for (const Target& target : std::vector(close.targets)) {
    if (target.state == TargetState::outcome_unknown) {
      advance(close, close_event::Decide{target.name, protocol::TargetDecision::retry}, {});
    }
  }
  advance(close, close_event::Begin{CloseMode::async, false, "x", {{"a"}, {"b"}, {"c"}}}, {});
  advance(close, close_event::Drained(), {});
  for (const std::string& name : advance(close, close_event::Proceed(), {})) {
    advance(close, close_event::Answered{name, close.run, 0}, {});
  }
}

}  // namespace

class DaysTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aCompleteDayNeverChangesAndALateSaleGoesToTheCurrentOne() {
    const DaySite site(DaySite::filesWith({"a"}));
    site.submit(sale("1") + sale("2"));
    const protocol::DayInfo ended = site.end();
    QCOMPARE(ended.state, DayState::complete);
    site.submit(dated("late", monday) + sale("3"));
    QCOMPARE(site.submit(sale("1")).duplicates, 1);
    const protocol::DayInfo again = site.end();
    COMPARE_TEXT(again.seal.value(), ended.seal.value());
    COMPARE_TEXT(again.amount.text, "5.00");
    COMPARE_TEXT(site.called(), "a");
    const protocol::DayReport report = site.call(protocol::ReportDay{tuesday});
    QCOMPARE(report.posted, 2);
    COMPARE_TEXT(report.late_items.at(0).key, "late");
    QCOMPARE(report.previous_seal, ended.seal);
    COMPARE_TEXT(site.problems(), "");
  }

  void theSealCanBeRecomputedFromThePublicView() {
    DaySite site(DaySite::filesWith({}));
    site.submit(sale("1"));
    site.restart();
    site.submit(sale("2"));
    const std::string lines = site.sql(
        R"(SELECT group_concat(printf('%d' || char(9) || '%s' || char(9) || '%s' || char(9) || '%d' || char(9)
             || '%d%s' || char(9) || '%s' || char(10), id, key, own_date, amount, unixepoch(substr(posted_at, 1, 19)),
             substr(posted_at, 21, 3), data), '') FROM daybook_register)");
    COMPARE_TEXT(site.end().seal.value(),
                 hexadecimal(sha256("\n2026-03-02\nshop-1\tsale\t2\t500\t" +
                                    hexadecimal(sha256(lines)) + '\n')));
  }

  void verifyNamesADayWhoseRowsAndTotalsWereBothChanged() {
    DaySite site(DaySite::filesWith({}));
    site.submit(sale("1"));
    site.end();
    site.stop();
    site.tamper(
        "DELETE FROM daybook_log; DELETE FROM daybook_recent_keys; DELETE FROM daybook_totals");
    site.start();
    VERIFY_CONTAINS(site.problems(), "2026-03-02: the seal does not match");
  }

  void theBuiltInChecksNameWhatWouldStopTheClose() {
    const DaySite site(Shop{.queue = "order = \"ordered\""}.files(), "2026-03-03T18:00:00Z");
    site.submit(dated("ahead", tuesday, "Z") + sale("behind"));
    COMPARE_TEXT(namesOf(site.day().failures), "held_up");
    COMPARE_TEXT(namesOf(site.call(protocol::CheckDay{tuesday}).failures), "stuck earlier_day");
    site.call(protocol::CancelMonitor{"sales"});
    site.call(protocol::DiscardStuck{{ItemId{1}}, "a test"});
    COMPARE_TEXT(site.end().failures.at(0).message,
                 "The monitor sales is not running, with 1 transaction waiting");
    QCOMPARE(site.end({tuesday, true, "hurry"}).state, DayState::open);
    VERIFY_CONTAINS(errorOf([&] { site.end({tuesday.plusDays(5)}); }), "is not a business day");
    COMPARE_TEXT(site.call(protocol::ReportDay{tuesday}).discarded_items.at(0).key, "ahead");
  }

  void aDayAheadOfTheCalendarNeedsForce() {
    const DaySite site(DaySite::filesWith({}));
    site.end();
    COMPARE_TEXT(namesOf(site.end({tuesday}).failures), "ahead");
    VERIFY_CONTAINS(errorOf([&] { site.end({tuesday, true}); }), "give a reason");
    QCOMPARE(site.end({tuesday, true, "closed for the holiday"}).state, DayState::complete);
  }

  void forceHoldsUnpostedWorkOverOnTheRecord() {
    const DaySite site(DaySite::filesWith({"a"}));
    site.script("a.QUERY", "exit 1");
    site.submit(sale("posted") + sale("stuck", "Z"));
    site.call(protocol::CancelMonitor{"sales"});
    std::string backlog;
    for (int key = 0; key < 2500; ++key) {
      backlog += sale(std::to_string(key), "A", 0);
    }
    site.submit(backlog);
    QCOMPARE(site.end({monday, true, "the bank is waiting"}).state, DayState::complete);
    VERIFY_CONTAINS(site.files().read("a.EXECUTE.json"), R"("force":true)");
    const protocol::DayReport report = site.call(protocol::ReportDay{monday});
    QCOMPARE(report.held_over, 2501);
    COMPARE_TEXT(report.totals.at(0).amounts.adjusted.text, "-2.50");
    COMPARE_TEXT(report.actions.at(0).detail, "the bank is waiting");
    COMPARE_TEXT(site.problems(), "");
    site.call(protocol::InitiateMonitor{"sales"});
    site.drain();
    QCOMPARE(site.day().posted, 1);
    QCOMPARE(site.day(tuesday).posted, 2500);
    QCOMPARE(site.day(tuesday).stuck, 1);
    COMPARE_TEXT(site.problems(), "");
  }

  void theCloseWaitsForTheDaysTransactionsAndFailsIfOneGetsStuck() {
    const DaySite site(Shop{.program = "run = \"PROBE\""}.files());
    installFixture(site.folder(), "PROBE");
    site.submit(sale("wait:go") + sale("refuse"));
    QCOMPARE(site.call(protocol::EndDay{monday}).state, DayState::complete_in_progress);
    site.submit(sale("after the cut-off"));
    QCOMPARE(site.show("after the cut-off").date, tuesday);
    site.files().write("go", "");
    COMPARE_TEXT(site.after(DayState::complete_in_progress).failure,
                 "1 transaction for 2.50 GBP is stuck in sales");
    site.call(protocol::DiscardStuck{{ItemId{2}}, "a test"});
    const protocol::DayInfo ended = site.end();
    QCOMPARE(ended.state, DayState::complete);
    QCOMPARE(ended.posted, 1);
  }

  void salesThatPourInBelongToExactlyOneDayAndTwoPeopleStartOneRun() {
    const DaySite site(DaySite::filesWith({"a"}));
    std::atomic<bool> selling = true;
    auto till = std::async(std::launch::async, [&] {
      Client client(site.folder());
      std::int64_t sold = 0;
      while (selling) {
        client.call(protocol::Submit{.body = sale(std::to_string(++sold), "A", 0)});
      }
      return sold;
    });
    const auto stop = qScopeGuard([&] { selling = false; });
    QTRY_VERIFY(site.day().posted > 0);
    auto other = std::async(std::launch::async,
                            [&] { return Client(site.folder()).call(protocol::EndDay{monday}); });
    const protocol::DayInfo ended = site.end();
    QCOMPARE(other.get().run, 1);
    QTRY_VERIFY(site.day(tuesday).posted > 0);
    selling = false;
    const std::int64_t sold = till.get();
    site.drain();
    QCOMPARE(ended.posted + site.day(tuesday).posted, sold);
    COMPARE_TEXT(site.called(), "a");
    COMPARE_TEXT(site.problems(), "");
  }

  void atEndAtTheDateMovesOnEvenIfTheCheckFailsAndTheDayEndsOnceItPasses() {
    DaySite site(DaySite::filesWith({"a"}, "end_at = \"23:30\""));
    site.submit(sale("1", "Z"));
    site.clock().set("2026-03-02T23:30:00Z");
    QTRY_VERIFY(currentDateOf(site) == "2026-03-03");
    site.restart();
    QCOMPARE(site.day().state, DayState::open);
    site.call(protocol::DiscardStuck{{ItemId{1}}, "a test"});
    QTRY_COMPARE(site.day().state, DayState::complete);
    COMPARE_TEXT(site.day().by, "Daybook");
    COMPARE_TEXT(currentDateOf(site), "2026-03-03");
  }

  void eachDateEndsOnceAcrossAClockChange_data() {
    QTest::addColumn<QString>("date");
    QTest::addColumn<QString>("due");
    QTest::newRow("skipped") << "2026-03-28"
                             << "2026-03-29T01:30:00Z";
    QTest::newRow("repeated") << "2026-10-24"
                              << "2026-10-25T00:30:00Z";
  }
  void eachDateEndsOnceAcrossAClockChange() {
    QFETCH(QString, date);
    QFETCH(QString, due);
    const Date first = Date::parse(date.toStdString());
    Files files = DaySite::filesWith({"a"}, "end_at = \"01:30\"\nend_offset = 1");
    files["site.toml"].replace(files["site.toml"].find("2026-03-02"), 10, first.text());
    DaySite site(files, date.toStdString() + "T12:00:00Z");
    site.clock().set(due.toStdString());
    QTRY_COMPARE(site.day(first).state, DayState::complete);
    site.clock().jump(1h);
    const protocol::DayInfo next = site.call(protocol::ShowDay{});
    QCOMPARE(next.date, first.plusDays(1));
    QCOMPARE(next.last_due, first);
    QVERIFY(next.ends_at > site.clock().now() + 12h);
  }

  void aClockThatJumpsMovesNoDateButTheCloseIsOverdue() {
    DaySite site(DaySite::filesWith({"a"}, "end_at = \"23:30\"\nreply_timeout = \"2s\""));
    site.script("a.QUERY", "sleep 1");
    site.clock().jump(24h);
    // The time-out holds, and meanwhile the engine has looked at its clock.
    QVERIFY(site.call(protocol::CheckDay{}).ok);
    COMPARE_TEXT(currentDateOf(site), "2026-03-02");
    QCOMPARE(site.day().last_due, monday);
    site.clock().jump(-48h);
    site.submit(sale("1"));
    QCOMPARE(site.show("1").date, monday);
  }

  void theBusinessDateIsTheSitesWhereverTheMachineIs() {
    for (const char* zone : {"America/Halifax", "Pacific/Auckland"}) {
      qputenv("TZ", zone);
      const auto restore = qScopeGuard([] { qunsetenv("TZ"); });
      Files files = Shop().files();
      files["site.toml"].replace(files["site.toml"].find("first_day"), 1, "#");
      const DaySite site(files, "2026-07-01T22:59:00Z");
      site.submit(sale("1"));
      COMPARE_TEXT(site.show("1").date.text(), "2026-07-01");
    }
  }

  void whateverHappensNoTargetIsSentToUnaskedAndThereIsAWayOut() {
    std::mt19937 random(4);  // NOLINT(cert-msc51-cpp): seeded on purpose
    for (int round = 0; round < 3000; ++round) {
      Close close;
      for (auto steps = random() % 30; steps > 0; --steps) {
        const Close before = close;
        std::vector<std::string> sends;
        errorOf([&] { sends = advance(close, randomEvent(random, close), {}); });
        for (const std::string& name : sends) {
          QCOMPARE(std::ranges::find(before.targets, name, &Target::name)->state,
                   TargetState::pending);
        }
        QVERIFY(before.state != DayState::complete || close.state == DayState::complete);
        QVERIFY(std::ranges::count_if(close.targets, &Target::isDone) >=
                std::ranges::count_if(before.targets, &Target::isDone));
      }
      takeTheWayOut(close);
      QCOMPARE(close.state, DayState::complete);
      QVERIFY(std::ranges::all_of(close.targets, &Target::isDone));
    }
  }
};
DAYBOOK_TEST(DaysTest)

}  // namespace daybook::test

#include "days_test.moc"
