#include "engine/client/day_ending.h"
#include "engine/protocol/links.h"
#include "engine/protocol/masters.h"
#include "engine/site/new_branch.h"
#include "tests/gui/desk.h"

namespace daybook::test {

class BranchesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aBranchsSalesShowAndItsConflictIsSettledOnTheStuckPage() {
    Desk desk(Desk::Start::embedded, Shop{.extra = {{"post.sql", "SELECT 1"}}});
    const std::filesystem::path folder = desk.folder().toStdString();
    Client head_office(folder);
    addBranch(head_office, folder, {.id = "leeds", .carrier = "folder", .address = "../packets"},
              true, folder / "../leeds");
    const OpenSite leeds =
        openSite({.folder = folder / "../leeds", .resident = false, .may_create = true}, true);
    leeds.client->call(protocol::Apply{});
    const auto poll = [&] { return leeds.client->call(protocol::Poll{}).at(0).counts.applied; };
    QTRY_COMPARE(poll(), 1);

    leeds.client->call(protocol::Submit{.body = sales("L-", 3)});
    leeds.client->call(protocol::PutRecord{{"item", {{"code", "A"}, {"on_hand", "7"}}}});
    desk.call(protocol::PutRecord{{"item", {{"code", "A"}, {"on_hand", "8"}}}});
    poll();
    QTRY_COMPARE(desk.column("overview-links", "Site"), QStringList{"leeds"});
    desk.press("Branches");
    QTRY_COMPARE(desk.cell("link-stages", "leeds", "Received"), "4");
    QTRY_COMPARE(desk.cell("branch-days", "leeds", "Amount"), "£7.50");
    desk.choose("Polling", "Poll Now");
    QTRY_VERIFY(desk.toast().startsWith("Polled leeds. It was last heard"));
    desk.choose("Polling", "Compare Master Files");
    QTRY_VERIFY(desk.call(protocol::ListLinks{}).at(0).comparing);

    desk.press("Stuck");
    desk.clickRow("stuck", "A");
    desk.press("Discard…");
    QVERIFY(std::ranges::any_of(desk.prompt().findChildren<QLabel*>(), [](const QLabel* label) {
      return label->text().startsWith("1 item will never");
    }));
    desk.press("Cancel");
    desk.press("Resolve…");
    desk.prompt();
    QCOMPARE(desk.cell("conflict", "on_hand", "Theirs"), "7");
    QCOMPARE(desk.cell("conflict", "on_hand", "Ours"), "8");
    desk.press("Take Theirs");
    QTRY_COMPARE(desk.toast(), "The conflict is settled.");
    QVERIFY(desk.call(protocol::ListStuck{}).empty());

    desk.key(Qt::Key_K, Qt::ControlModifier);
    desk.type("L-1");
    QTRY_COMPARE(desk.cell("findings", "sale L-1", "remark"), "Posted · from leeds");
    desk.key(Qt::Key_Escape);

    desk.press("Business day");
    QTRY_COMPARE(desk.cell("day-branches", "leeds", "Totals"), "Not reported yet");
    const Date today = leeds.client->call(protocol::GetStatus{}).day.date;
    QCOMPARE(endDay(*leeds.client, {today}, Follow::to_the_end).state, DayState::complete);
    poll();
    QTRY_COMPARE(desk.cell("day-branches", "leeds", "Totals"), "Agrees");
    desk.turnToTab("Branches · all agree");
    QVERIFY(desk.table("day-branches").isVisible());
  }
};

DAYBOOK_TEST(BranchesTest)

}  // namespace daybook::test

#include "branches_test.moc"
