// The wall clock jumps while a program runs. To a program, a machine's sleep is a jump forward.
#include <QTest>

#include "tests/support/fixture_programs.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

class ClockTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aTimeOutHoldsAcrossAJump_data() {
    QTest::addColumn<int>("hours");
    for (const int hours : {24, 8, -24}) {
      QTest::addRow("%+d hours", hours) << hours;
    }
  }
  void aTimeOutHoldsAcrossAJump() {
    QFETCH(const int, hours);
    TestSite site(Shop{.program = "run = \"PROBE\"\ntimeout = \"1s\""}.files(),
                  "2026-03-02T18:00:00Z");
    installFixture(site.folder(), "PROBE");
    const auto began = std::chrono::steady_clock::now();
    site.submit(sale("hang"));
    QTRY_COMPARE(probeCalls(site.folder()).size(), 1);
    site.clock().jump(std::chrono::hours(hours));
    site.submit(sale("after"));
    QTRY_COMPARE(site.show("hang").state, WorkState::stuck);
    QVERIFY(std::chrono::steady_clock::now() - began >= std::chrono::seconds(1));
    QCOMPARE(site.drain().totals.posted, 1);
    COMPARE_TEXT(site.show("after").date.text(), "2026-03-02");
  }
};
DAYBOOK_TEST(ClockTest)

}  // namespace daybook::test

#include "clock_test.moc"
