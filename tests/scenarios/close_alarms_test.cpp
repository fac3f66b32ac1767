// A close that is missed, slow or failed is an alarm, until the day completes.
#include <QTest>

#include "tests/scenarios/closing_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class CloseAlarmsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aMissedCloseIsAnAlarmAndMovesNoDate() {
    const ClosingSite site;
    site.write("site.toml", site.read("site.toml").replace("[day]\n", "[day]\nend_at = '23:30'\n"));
    site.ask({"apply"});
    const auto engine = site.serve();
    QTRY_COMPARE(alarmsOf(site), "close_missed 2020-01-01");
    QCOMPARE(site.ask({"day", "show"})["date"], ClosingSite::first_day);
    site.ask({"day", "catch-up", "--to", "2020-01-02"});
    QTRY_COMPARE(alarmsOf(site), "close_missed 2020-01-03");
  }

  void aSlowCloseAndAFailedOneAreAlarms() {
    const ClosingSite site("async", "", "[alarms]\nday_waiting = '100ms'\n");
    site.write("hold c EXECUTE", "");
    site.write("fail c EXECUTE", "");
    const auto engine = site.serve();
    site.ask({"day", "end", ClosingSite::first_day});
    QTRY_COMPARE(alarmsOf(site), "close_slow 2020-01-01");
    site.remove("hold c EXECUTE");
    QTRY_COMPARE(alarmsOf(site), "close_failed 2020-01-01");
    site.remove("fail c EXECUTE");
    site.ask({"day", "end", ClosingSite::first_day, "--wait"});
    QTRY_COMPARE(alarmsOf(site), "");
  }

 private:
  // Those about a close, each as its kind and date.
  static QString alarmsOf(const ClosingSite& site) {
    QStringList found;
    for (const auto& each : site.ask({"alarm", "list"}).toArray()) {
      const QJsonObject alarm = each.toObject();
      if (alarm["kind"].toString().startsWith("close_")) {
        found << alarm["kind"].toString() + ' ' + alarm["subject"].toString();
      }
    }
    return found.join(", ");
  }
};

DAYBOOK_TEST(CloseAlarmsTest)

}  // namespace daybook::test

#include "close_alarms_test.moc"
