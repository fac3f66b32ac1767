#include "engine/protocol/alarms.h"

#include <QTest>

#include "engine/protocol/enquiries.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using namespace std::chrono_literals;

std::string alarmsOf(const TestSite& site) {
  std::vector<std::string> lines;
  for (const protocol::Alarm& alarm : site.call(protocol::ListAlarms{10})) {
    lines.push_back(fmt::format("{} {}", alarm.kind, nameOf(alarm.state)));
  }
  return joined(lines);
}

void acknowledgeFirst(const TestSite& site) {
  site.call(protocol::AcknowledgeAlarm{site.call(protocol::ListAlarms{}).at(0).id, "on it"});
}

}  // namespace

class AlarmsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void anAlarmIsRaisedUnaskedAcknowledgedAndCleared() {
    TestSite site;
    site.submit(sale("1", "X1"));
    QTRY_VERIFY(site.sql("SELECT kind, subject FROM daybook_alarms") == "stuck|sales");
    acknowledgeFirst(site);
    site.restart();
    site.submit(sale("2", "X2"));
    COMPARE_TEXT(alarmsOf(site), "stuck acknowledged");
    COMPARE_TEXT(site.call(protocol::ListAlarms{}).at(0).message,
                 "sales has 2 stuck items, which need a person.");
    VERIFY_CONTAINS(site.call(protocol::ListJournal{.subject = "alarm 1"}).at(0).detail, "on it");
    site.call(protocol::DiscardStuck{{site.show("1").id, site.show("2").id}, "test"});
    QTRY_VERIFY(site.sql("SELECT cleared_at > 0 FROM daybook_alarms") == "1");
    site.submit(sale("3", "X3"));
    COMPARE_TEXT(alarmsOf(site), "stuck raised, stuck cleared");
    VERIFY_CONTAINS(protocol::toJson(site.call(protocol::ReadLog{})), "alarm 1 raised: sales has");
  }

  void aBacklogAlarmsOnceItIsOld() {
    TestSite site(Shop{.more = "[alarms]\nbacklog_age = \"1h\"\nday_waiting = \"1h\""}.files());
    site.call(protocol::CancelMonitor{"sales"});
    site.submit(sale("1"));
    site.clock().jump(59min);
    COMPARE_TEXT(alarmsOf(site), "monitor_stopped raised");
    site.clock().jump(2min);
    QTRY_VERIFY(site.sql("SELECT kind FROM daybook_alarms WHERE cleared_at IS NULL") == "backlog");
  }

  void aBlockedOrFailedMonitorIsUrgent() {
    const TestSite blocked(Shop{.queue = R"(order = "ordered")"}.files());
    const auto message = [&] { return blocked.call(protocol::ListAlarms{}).front().message; };
    blocked.submit(sale("1", "X1"));
    COMPARE_TEXT(message(), "sales is blocked by sale 1.");
    blocked.submit(sale("2"));
    COMPARE_TEXT(message(), "sales is blocked by sale 1; 1 waits behind it.");
    COMPARE_TEXT(alarmsOf(blocked), "monitor_blocked raised, stuck raised");
    const TestSite failed(Shop{.program = R"(run = "no-such-program")"}.files());
    failed.submit(sale("1"));
    QTRY_VERIFY(alarmsOf(failed).starts_with("monitor_failed raised"));
  }

  void theDisksThresholdIsTheSites() {
    const TestSite site(Shop{.more = "[alarms]\ndisk_free = \"9000 TB\""}.files());
    COMPARE_TEXT(alarmsOf(site), "disk_low raised");
    site.apply(Shop{.more = "[alarms]\ndisk_free = \"0%\""}.files());
    COMPARE_TEXT(alarmsOf(site), "disk_low cleared");
    VERIFY_CONTAINS(
        errorOf([&] { site.apply(Shop{.more = "[alarms]\ndisk_free = \"lots\""}.files()); }),
        "alarms.disk_free");
  }

  void aChangeFromOutsideStaysUntilItIsAcknowledged() {
    TestSite site;
    COMPARE_TEXT(site.sql("SELECT count(*) FROM item"), "2");
    COMPARE_TEXT(alarmsOf(site), "");
    site.tamper("PRAGMA busy_timeout = 5000; UPDATE item SET on_hand = 0");
    COMPARE_TEXT(alarmsOf(site), "changed_outside raised");
    site.restart();
    COMPARE_TEXT(alarmsOf(site), "changed_outside raised");
    acknowledgeFirst(site);
    COMPARE_TEXT(alarmsOf(site), "changed_outside cleared");
  }

  void lookingAgainWritesNothing() {
    TestSite site;
    site.submit(sale("1", "X1"));
    COMPARE_TEXT(alarmsOf(site), "stuck raised");
    const std::string wal = site.files().read("daybook.db-wal");
    site.clock().jump(5min);
    COMPARE_TEXT(alarmsOf(site), "stuck raised");
    QVERIFY(!wal.empty() && site.files().read("daybook.db-wal") == wal);
  }
};
DAYBOOK_TEST(AlarmsTest)

}  // namespace daybook::test

#include "alarms_test.moc"
