// The demo shop, and its tour in the terminal.
#include "demo/demo.h"

#include <QDir>
#include <QTest>

#include <csignal>

#include "demo/trouble.h"
#include "engine/client/day_ending.h"
#include "engine/protocol/links.h"
#include "engine/protocol/status.h"
#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class DemoTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void itOpensWithAMorningBehindItAndKeepsSelling() {
    const Demo shop;
    Client client(shop.folder());
    const protocol::Status opening = client.call(protocol::GetStatus{});
    QVERIFY(opening.day.posted > 1'000);
    QCOMPARE(opening.totals.stuck, 4);
    const auto queue = [&](const char* name) {
      return *std::ranges::find(opening.queues, name, &protocol::QueueStatus::name);
    };
    QCOMPARE(queue(demo::forgotten_queue).state, MonitorState::stopped);
    QVERIFY(queue(demo::forgotten_queue).depth > 10);
    QCOMPARE(queue(demo::blocked_queue).state, MonitorState::blocked);
    QTRY_VERIFY_WITH_TIMEOUT(
        client.call(protocol::GetStatus{}).totals.posted > opening.totals.posted + 2, 30'000);
  }

  void itsBranchesAreLoadedAndTheirSalesArrive() {
    const Demo shop;
    Client client(shop.folder());
    const auto selling = [&] {
      return std::ranges::count_if(client.call(protocol::ListLinks{}), [](const auto& link) {
        return link.counts.applied > 0 && link.peer && link.peer->stuck == 0;
      });
    };
    QTRY_COMPARE_WITH_TIMEOUT(selling(), 3, 30'000);
    QCOMPARE(client.call(protocol::GetStatus{}).totals.stuck, 4);
  }

  void itsCloseHasAHistoryAndFailsOnce() {
    const Demo shop;
    Client client(shop.folder());
    const protocol::DayInfo today = client.call(protocol::ShowDay{.next_to_end = true});
    QCOMPARE(today.date, today.today);
    QCOMPARE(today.targets.at(0).usual_ms.value(), Duration(2400));
    QVERIFY(endDay(client, {today.date, true, "a test"}, Follow::to_the_end)
                .failure.starts_with("card-settlement answered 12"));
    const protocol::DayInfo resumed = endDay(client, {today.date}, Follow::to_the_end);
    QCOMPARE(resumed.state, DayState::complete);
    QVERIFY(resumed.forced);
  }

  void theTourMendsEverythingAndLeavesNothingBehind() {
    const QTemporaryDir temporary;
    const QJsonValue status = runProgram(tour(temporary, {"--json"})).succeeded().json();
    QCOMPARE(status["totals"]["stuck"].toInt(-1), 0);
    QCOMPARE(status["totals"]["discarded"].toInt(), 1);
    for (const auto& queue : status["queues"].toArray()) {
      QVERIFY(QStringList({"waiting", "posting"}).contains(queue.toObject()["state"].toString()));
    }
    QVERIFY(QDir(temporary.path()).isEmpty());
  }

  void anInterruptedTourLeavesNothingBehind() {
    const QTemporaryDir temporary;
    Program running(tour(temporary, {}));
    running.readLine();
    QVERIFY(running.endWith(SIGINT).status >= 0);
    QVERIFY(QDir(temporary.path()).isEmpty());
  }

 private:
  static Launch tour(const QTemporaryDir& temporary, const QStringList& options) {
    return {.program = programFolder() + "/daybookctl",
            .arguments = QStringList{"demo"} + options,
            .environment = {{"TMPDIR", temporary.path()}}};
  }
};

DAYBOOK_TEST(DemoTest)

}  // namespace daybook::test

#include "demo_test.moc"
