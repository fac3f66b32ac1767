#include <fcntl.h>

#include <QSignalSpy>

#include <fstream>
#include <random>

#include "engine/client/file_submission.h"
#include "engine/protocol/days.h"
#include "engine/protocol/masters.h"
#include "engine/protocol/stuck.h"
#include "tests/gui/desk.h"
#include "tests/support/program.h"

namespace daybook::test {
namespace {

void retype(Desk& desk, const QString& field, const QString& text) {
  auto* editor = desk.prompt().findChild<QLineEdit*>("field-" + field);
  editor->selectAll();
  QTest::keyClicks(editor, text);
}

void typeInto(Desk& desk, const QString& name, const QString& text) {
  QTest::keyClicks(&desk.find<QLineEdit>(name), text);
}

QString badgeOf(Desk& desk, const QString& page) {
  for (auto* button : desk.window().findChildren<QAbstractButton*>()) {
    if (auto* own = dynamic_cast<console::PageButton*>(button); own && own->text() == page) {
      return own->badge();
    }
  }
  giveUp("there is no page " + page);
}

}  // namespace

class SupportTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aRealDaysBadDebtsAreMended() {
    const std::filesystem::path shared = DAYBOOK_SHARED;
    const std::filesystem::path day = shared / "data/retail/2011-08-12.csv";
    if (!exists(day)) {
      QSKIP("the real trading days are not here");
    }
    Shop retail;
    for (const auto& file : std::filesystem::directory_iterator(shared / "sites/retail")) {
      std::ifstream text(file.path());
      retail.extra[file.path().filename()] = {std::istreambuf_iterator<char>(text), {}};
    }
    Desk desk(Desk::Start::embedded, retail);
    Client client(desk.folder().toStdString());
    const auto send = [&] {
      return submitFile(client, Descriptor::open(day, O_RDONLY), "day.csv",
                        {.group_by = {"InvoiceNo"}, .wait = true},
                        [](const auto&) { return true; });
    };
    const auto books_hold = [&] { return desk.call(protocol::Verify{}).ok; };
    QCOMPARE(send().accepted, 61);
    QVERIFY(!desk.call(protocol::CheckDay{}).ok);

    desk.press("Inspect");
    QTRY_COMPARE(desk.column("stuck", "Key"), QStringList({"A563186", "A563187"}));
    QCOMPARE(desk.column("causes", "Count"), QStringList{"2"});
    QCOMPARE(desk.column("causes", "Amount"), QStringList{"-£22,124.120"});
    QTRY_VERIFY(desk.find<QLabel>("stuck-explanation").text().contains("Negative price for B"));

    desk.press("Edit…");
    retype(desk, "quantity", "-1");
    retype(desk, "unit_price", "11062.06");
    desk.press("Dry Run");
    QTRY_VERIFY(desk.prompt().notice().text().startsWith("It would post now, for -£11,062.060"));
    QCOMPARE(desk.cell("edit-audit", "sales", "Before"), "£11,062.060");
    QCOMPARE(desk.cell("edit-audit", "sales", "After"), "£0.000");
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.stuck, 2);
    QVERIFY(books_hold());

    desk.press("Save and Retry");
    QTRY_COMPARE(desk.call(protocol::GetStatus{}).totals.posted, 60);
    QVERIFY(books_hold());

    desk.clickRow("stuck", "A563187");
    desk.press("Discard…");
    QCOMPARE(desk.prompt().windowTitle(), "Discard invoice A563187?");
    desk.type("entered twice");
    desk.press("Discard");
    QTRY_VERIFY(desk.banner().startsWith("All is well"));
    QVERIFY(books_hold());
    QVERIFY(desk.call(protocol::CheckDay{}).ok);
    QCOMPARE(desk.call(protocol::GetStatus{}).amounts.posted.text, "21111.540");
    const protocol::FileProgress again = send();
    QCOMPARE(again.duplicates, 61);
    QCOMPARE(again.accepted + again.stuck, 0);
  }

  void aFilteredRetryChangesExactlyWhatWasConfirmed() {
    Desk desk;
    desk.submit(sales("J-", 998, "jam") + sales("needle-", 2, "jam"));
    desk.press("Stuck");
    QTRY_COMPARE(desk.column("causes", "Count"), QStringList{"1,000"});
    typeInto(desk, "stuck-search", "needle");
    QTRY_COMPARE(desk.column("stuck", "Key"), QStringList({"needle-1", "needle-2"}));
    desk.press("Retry All…");
    QCOMPARE(desk.prompt().windowTitle(), "Retry 2 items?");
    desk.submit(sales("needle-late-", 500, "jam") + stock("jam"));
    QTRY_COMPARE(desk.column("causes", "Count"), QStringList{"1,500"});
    desk.press("Retry");
    QTRY_COMPARE(desk.column("causes", "Count"), QStringList{"1,498"});
    QCOMPARE(desk.call(protocol::ShowTransaction{"sale", "needle-2"}).state, WorkState::posted);
    QTRY_COMPARE(badgeOf(desk, "Stuck"), "1,498");
  }

  void aTrialMarksEachRowAndAnEditReachesAWholeCause() {
    Desk desk;
    desk.submit(sale("1", "jam") + sale("2", "tea") + stock("jam"));
    desk.press("Inspect");
    desk.press("Dry Run All");
    QTRY_COMPARE(desk.column("stuck", "Why"),
                 QStringList({"Would post", "Would fail: There is no item tea"}));
    desk.turnToTab("Dry run");
    QTRY_COMPARE(desk.cell("dry-run", "on_hand", "After"), "99");
    desk.choose("Transactions", "Edit All of the Cause…");
    retype(desk, "item", "A");
    desk.press("Save and Retry");
    QTRY_COMPARE(desk.call(protocol::GetStatus{}).totals.posted, 3);
    QTRY_COMPARE(badgeOf(desk, "Stuck"), "");
  }

  void anUnknownOutcomeShowsItsOutputAndIsMarkedAsDone() {
    Desk desk(Desk::Start::embedded,
              Shop{.program = R"(run = ["sh", "-c", "echo '<b>dying' >&2; kill -9 $$"])"});
    desk.submit(sale("1"));
    desk.press("Inspect");
    QTRY_VERIFY(desk.find("stuck-output").property("plainText").toString().contains("<b>dying"));
    desk.press("Retry");
    QVERIFY(desk.prompt().notice().text().contains("does it twice"));
    desk.press("Cancel");
    desk.press("Mark as Done…");
    desk.prompt();
    desk.type("the bank has it");
    desk.press("Mark as Done");
    QTRY_COMPARE(desk.call(protocol::GetStatus{}).totals.posted, 1);
  }

  void aValueLeadsFromTheFinderToItsCause() {
    Desk desk;
    desk.submit(sales("J-", 3, "jam") + sale("R-77", "quince"));
    desk.key(Qt::Key_K, Qt::ControlModifier);
    desk.type("quince");
    desk.key(Qt::Key_Return);
    desk.press("Mend it");
    QTRY_COMPARE(desk.find<QLabel>("stuck-item").text(), "sale R-77");
  }

  void anAlarmIsAnnouncedOnceAndAcknowledged() {
    Desk desk;
    QTRY_VERIFY(desk.banner().startsWith("All is well"));
    const QSignalSpy changes(desk.window().shell(), &console::Shell::alarmsChanged);
    desk.submit(sale("1", "jam"));
    QTRY_COMPARE(badgeOf(desk, "Journal"), "1");
    desk.submit(sale("2", "jam"));
    QTRY_VERIFY(desk.banner().startsWith("sales has 2 stuck items"));
    QCOMPARE(changes.first().at(2).toStringList().size(), 1);
    QVERIFY(changes.last().at(2).toStringList().isEmpty());
    desk.press("Acknowledge");
    QTRY_VERIFY(desk.banner().contains("Acknowledged by"));
    QCOMPARE(badgeOf(desk, "Journal"), "");
    desk.press("Journal");
    QTRY_COMPARE(desk.column("alarms", "State"), QStringList{"Acknowledged"});
    QTRY_VERIFY(desk.column("journal", "What").contains("acknowledged alarm 1"));
    desk.turnToTab("Live log");
    QTRY_VERIFY(desk.column("log", "Level").contains("warning"));
  }

  void theWorstAlarmIsAcknowledgedByKeyFromAnyPage() {
    Desk desk;
    QTRY_COMPARE(desk.command("alarm.acknowledge").statusTip(),
                 "No alarm is waiting to be acknowledged");
    desk.submit(sale("1", "jam"));
    QTRY_VERIFY(desk.command("alarm.acknowledge").isEnabled());
    desk.key(Qt::Key_F4, Qt::ShiftModifier);
    QTRY_VERIFY(desk.banner().contains("Acknowledged by"));
  }

  void aRecordIsAddedAlteredFromAStaleViewAndDeleted() {
    Desk desk;
    desk.press("Master files");
    desk.press("Add…");
    retype(desk, "code", "0017");
    retype(desk, "on_hand", "9007199254740993");
    desk.press("Save");
    QTRY_COMPARE(desk.prompt().notice().text(), "sales: is required");
    retype(desk, "sales", "19.99");
    desk.press("Save");
    QTRY_COMPARE(desk.cell("records", "0017", "on_hand"), "9007199254740993");
    QCOMPARE(desk.cell("records", "0017", "sales"), "£19.99");

    desk.clickRow("records", "0017");
    desk.press("Alter…");
    retype(desk, "on_hand", "5");
    desk.submit(sale("S-1", "0017"));
    desk.press("Save");
    QTRY_VERIFY(desk.prompt().notice().text().contains("to “9007199254740992”"));
    desk.press("Save");
    QTRY_COMPARE(desk.cell("records", "0017", "on_hand"), "5");
    QCOMPARE(desk.cell("records", "0017", "sales"), "£22.49");
    QTRY_VERIFY(desk.column("record-history", "By").value(0).startsWith("Altered by"));
    QCOMPARE(desk.column("record-history", "By").value(1), "sale S-1");

    desk.press("Delete…");
    desk.prompt();
    desk.type("a test");
    desk.press("Delete");
    QTRY_COMPARE(desk.call(protocol::ListRecords{"item"}).records.size(), 2);
  }

  void theBadgeEqualsTheListsThroughRetriesDiscardsAndCrashes() {
    Desk desk(Desk::Start::attached);
    desk.press("Stuck");
    desk.stopEngine();
    std::optional<Program> engine;
    const auto serve = [&] {
      QTRY_VERIFY(desk.site().stale());
      engine.emplace(Launch{programFolder() + "/daybookctl", {"-s", desk.folder(), "serve"}});
      QCOMPARE(engine->readLine(), "ready");
    };
    serve();
    std::mt19937 random(11);
    for (int round = 0; round < 6; ++round) {
      const std::string item = fmt::format("X{}", round);
      desk.submit(sales(item + '-', 2 + static_cast<int>(random() % 5), item) + sale(item, "jam"));
      std::vector<ItemId> ids = desk.call(protocol::SelectStuck{.search = "X"}).ids;
      std::erase_if(ids, [&](ItemId /*id*/) { return random() % 2 == 0; });
      if (round % 2 == 0) {
        desk.submit(stock(item));
        desk.call(protocol::RetryStuck{ids});
      } else {
        desk.call(protocol::DiscardStuck{ids, "a test"});
      }
      if (round % 3 == 1) {
        engine.reset();  // by SIGKILL
        serve();
      }
      const qint64 stuck = desk.call(protocol::Drain{}).totals.stuck;
      QTRY_COMPARE(badgeOf(desk, "Stuck"), QString::number(stuck));
      QTRY_COMPARE(desk.column("causes", "Count"), QStringList{QString::number(stuck)});
      QTRY_COMPARE(desk.column("stuck", "Key").size(), stuck);
    }
  }

  void fiveMillionRecordsAreReadAPageAtATimeUnderLiveWrites() {
    Shop shop = deskShop();
    shop.extra["schema.sql"] = shop.files().at("schema.sql") + R"(
CREATE TABLE account (id INTEGER PRIMARY KEY, balance INTEGER) STRICT;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000000)
INSERT INTO account SELECT i, 0 FROM n;)";
    Desk desk(Desk::Start::attached, shop);
    const auto slice = desk.call(protocol::ListRecords{.master = "account", .search = "none"});
    QVERIFY(slice.records.empty() && slice.next);
    desk.press("Master files");
    desk.press("Next");
    QTRY_COMPARE(desk.column("records", "id").value(0), "201");
    desk.clickRow("records", "205");
    const QSignalSpy resets(desk.table("records").model(), &QAbstractItemModel::modelReset);
    desk.submit(sales("S-", 2000));
    desk.call(protocol::DeleteRecord{{"account", {{"id", "202"}}}});
    desk.call(protocol::PutRecord{{"account", {{"id", "205"}, {"balance", "7"}}}});
    QTRY_COMPARE(desk.cell("records", "205", "balance"), "7");
    QTRY_COMPARE(desk.column("record-history", "After"), QStringList{"7"});
    QCOMPARE(desk.table("records").model()->rowCount(), 200);
    QCOMPARE(resets.count(), 0);
  }

  void anImportIsCheckedFirstAndItsRecordsArePaged() {
    Desk desk;
    std::string csv = "code,on hand,sales\n";
    for (int code = 100; code < 400; ++code) {
      csv += fmt::format("C{},1,0\n", code);
    }
    desk.press("Master files");
    desk.press("Import…");
    desk.prompt();
    desk.type(desk.writeFile("items.csv", csv));
    desk.press("Check");
    QTRY_VERIFY(desk.prompt().notice().text().startsWith("This would add 300"));
    desk.press("Import");
    QTRY_COMPARE(desk.column("records", "code").size(), 200);
    desk.press("Next");
    QTRY_COMPARE(desk.column("records", "code").value(0), "C298");
    typeInto(desk, "record-search", "c101");
    QTRY_COMPARE(desk.column("records", "code"), QStringList{"C101"});
  }
};

DAYBOOK_TEST(SupportTest)

}  // namespace daybook::test

#include "support_test.moc"
