#include "engine/protocol/days.h"

#include <QFile>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QTextBrowser>

#include "engine/protocol/jobs.h"
#include "tests/gui/desk.h"

namespace daybook::test {

class DaysTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aFailedCloseIsMendedAndResumed() {
    Desk desk(Desk::Start::embedded, shopWithTargets());
    desk.submit(sales("S-", 4));
    desk.choose("View", "Business day");
    QTRY_COMPARE(desk.cell("day-totals", "sale", "Amount"), "£10.00");
    desk.press("Run Checks");
    QTRY_COMPARE(desk.column("day-queries", "Query"), QStringList({"Ready", "Ready"}));

    desk.press("End Day…");
    desk.press("End Day");
    QTRY_COMPARE(desk.column("day-targets", "State"), QStringList({"Done", "Failed with 12"}));
    QCOMPARE(desk.cell("day-targets", "bank", "Message"), "<b>busy</b>");
    QTRY_VERIFY(desk.banner().contains("<b>busy</b>"));

    QTRY_COMPARE(desk.cell("days", "Mon 2 Mar", "State"), "Failed");
    QTRY_COMPARE(desk.find("posted-today").accessibleName(), "Posted for Tue 3 Mar");

    desk.writeFile("shop/mended", "");
    desk.press("End Day…");
    desk.press("Resume");
    QTRY_COMPARE(desk.cell("days", "Mon 2 Mar", "State"), "Complete");
    QTRY_COMPARE(desk.call(protocol::ShowDay{monday()}).run, 2);
    QTRY_COMPARE(desk.column("day-targets", "State"), QStringList({"Done", "Done"}));
    QFile calls(desk.folder() + "/executed");
    QVERIFY(calls.open(QIODevice::ReadOnly));
    QCOMPARE(calls.readAll(), "ledger\nbank\nbank\n");

    desk.press("Report…");
    const QString page = desk.prompt().findChild<QTextBrowser*>()->toPlainText();
    QVERIFY(page.contains("£10.00"));
    QVERIFY(page.contains("bank answered 12: <b>busy</b>"));
    QVERIFY(page.contains(QString::fromStdString(*desk.call(protocol::ShowDay{monday()}).seal)));
    QVERIFY(saved(desk, "Save PDF…", "report.pdf").startsWith("%PDF"));
    QVERIFY(saved(desk, "Save CSV…", "report.csv").contains("\nshop-1,sale,10.00,0.00,10.00,"));
  }

  void theTotalComesFirst() {
    Desk desk;
    desk.submit(sales("S-", 4) + payment("P-1", "A", "1.00"));
    desk.choose("View", "Business day");
    QTRY_COMPARE(desk.column("day-totals", "Posted"), QStringList({"5", "1", "4"}));
    QCOMPARE(desk.column("day-totals", "Origin").first(), "Total");
  }

  void aWaivedTargetLetsTheDayComplete() {
    Desk desk(Desk::Start::embedded, shopWithTargets());
    desk.choose("Business Day", "End Day…");
    desk.press("End Day");
    desk.press("Waive…");
    desk.prompt();
    desk.type("settled by phone");
    desk.press("Waive");
    QTRY_COMPARE(desk.cell("day-targets", "bank", "Message"), "Waived: settled by phone");
    desk.press("End Day…");
    desk.press("Resume");
    QTRY_COMPARE(desk.call(protocol::ShowDay{monday()}).state, DayState::complete);
  }

  void whatStopsTheCloseLinksToItsFixAndForcePassesOverIt() {
    Desk desk;
    desk.call(protocol::CancelMonitor{"accounts"});
    desk.submit(payment("P-1", "A", "1.00"));
    desk.choose("View", "Business day");
    const QString cause = "The monitor accounts is not running, with 1 transaction waiting";
    QTRY_COMPARE(desk.column("day-stoppers", "Cause"), QStringList{cause});
    desk.clickRow("day-stoppers", cause);
    desk.key(Qt::Key_Return);
    QTRY_VERIFY(desk.table("monitors").isVisible());

    desk.choose("Business Day", "Force End of Day…");
    desk.prompt();
    desk.type("going home");
    desk.press("Force");
    QTRY_COMPARE(desk.call(protocol::ShowDay{monday()}).state, DayState::complete);
    QCOMPARE(desk.call(protocol::ReportDay{monday()}).held_over, 1);
  }

  void theWaitForATargetCanBeStoppedAndItsMonitorCancelledNow() {
    Desk desk(Desk::Start::embedded, deskShop(R"(
[program.slow]
run = ["sh", "-c", "[ $0 = QUERY ] || sleep 600"]
[[day.target]]
name = "slow"
program = "slow"
)"));
    desk.choose("Business Day", "End Day…");
    desk.press("End Day");
    QTRY_COMPARE(desk.column("day-targets", "State"), QStringList{"Running"});
    desk.press("Stop Waiting…");
    desk.prompt();
    desk.type("too long");
    desk.press("Stop Waiting");
    QTRY_COMPARE(desk.column("day-targets", "State"), QStringList{"Outcome unknown"});

    const ItemId job = desk.call(protocol::RunJob{"slow", "now"}).id;
    QTRY_COMPARE(desk.call(protocol::ShowJob{job}).state, protocol::JobState::running);
    desk.choose("View", "Monitors");
    desk.clickRow("monitors", "jobs");
    desk.choose("Monitors", "Cancel Now…");
    desk.press("Cancel Now");
    QTRY_COMPARE(desk.call(protocol::ShowJob{job}).state, protocol::JobState::stuck);
  }

  void aHeldJobRunsOnceReleasedAndShowsItsOutput() {
    Desk desk(Desk::Start::embedded, shopWithTargets());
    desk.call(protocol::CancelMonitor{"jobs"});
    desk.choose("Jobs", "Run Job…");
    desk.prompt().findChild<QComboBox*>()->setCurrentText("greet");
    desk.prompt().findChild<QLineEdit*>()->setText("<i>world</i>");
    desk.press("Run");
    desk.choose("Jobs", "Hold Job");
    QTRY_COMPARE(desk.column("jobs", "State"), QStringList{"Held"});
    desk.call(protocol::InitiateMonitor{"jobs"});
    desk.choose("Jobs", "Release Job");
    QTRY_COMPARE(desk.column("jobs", "State"), QStringList{"Done"});
    QTRY_COMPARE(desk.find<QPlainTextEdit>("job-output").toPlainText(), "hello <i>world</i>\n");

    desk.clickRow("schedules", "morning");
    desk.choose("Jobs", "Hold Schedule");
    QTRY_COMPARE(desk.cell("schedules", "morning", "Next"), "Held");
  }

 private:
  static Date monday() { return Date::parse("2026-03-02"); }

  // The file that the report's button writes.
  static QByteArray saved(Desk& desk, const QString& button, const QString& name) {
    console::Prompt& report = desk.prompt();
    QFile file(desk.folder() + '/' + name);
    desk.press(button);
    auto* chooser = report.findChildren<QFileDialog*>().last();
    chooser->findChild<QLineEdit*>("fileNameEdit")->setText(file.fileName());
    static_cast<QDialog*>(chooser)->accept();
    waitUntil([&] { return report.notice().text().endsWith(name); }, name + " to be saved");
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  }

  static Shop shopWithTargets() {
    Shop shop = deskShop(R"(
[program.ledger]
run = ["sh", "target.sh", "ledger"]
[program.bank]
run = ["sh", "target.sh", "bank"]
[program.greet]
run = ["sh", "-c", "echo hello $0"]
[job.morning]
program = "greet"
at = "06:00"
[[day.target]]
name = "ledger"
program = "ledger"
[[day.target]]
name = "bank"
program = "bank"
)");
    shop.extra["target.sh"] = R"([ "$2" = EXECUTE ] || exit 0
echo "$1" >>executed
[ "$1" = ledger ] || [ -e mended ] || { echo '<b>busy</b>' >&2; exit 12; }
)";
    return shop;
  }
};

DAYBOOK_TEST(DaysTest)

}  // namespace daybook::test

#include "days_test.moc"
