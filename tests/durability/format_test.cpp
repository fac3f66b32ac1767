// A site as format 1 stored it must open in every later version.
#include <QFile>
#include <QTest>

#include "engine/protocol/days.h"
#include "engine/protocol/jobs.h"
#include "engine/protocol/links.h"
#include "engine/protocol/stuck.h"
#include "tests/durability/old_shop.h"
#include "tests/support/outside_sql.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

class FormatTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theSampleSiteOpensAndItsWorkCanBeFinished() {
    const TestFolder folder;
    QFile sample(sourceFolder() + "/tests/durability/sample_site.sql");
    QVERIFY(sample.open(QIODevice::ReadOnly));
    runProgram({"sqlite3",
                {"-init", "/dev/null", (folder.path() / "daybook.db").c_str()},
                sample.readAll()})
        .succeeded();
    folder.write("programs/bank", "#!/bin/sh\necho \"$1\" >>called\necho '{\"fee\":0}'\n");
    folder.write("secret", std::string(32, '0'));
    std::filesystem::permissions(folder.path() / "programs/bank",
                                 std::filesystem::perms::owner_all);
    TestClock clock;
    clock.set("2100-01-01T00:00:00Z");
    const OpenSite site =
        openSite({.folder = folder.path(), .resident = false, .clock = &clock}, true);
    Client& client = *site.client;
    COMPARE_TEXT(joined(client.call(protocol::Verify{}).problems), "");
    QVERIFY(client.call(protocol::ShowDay{Date::parse("2026-03-02")}).seal);
    const std::string sealed = R"({"type":"sale","key":"sealed","data":{"price":"10"}})";
    QCOMPARE(client.call(protocol::Submit{.body = sealed}).duplicates, 1);

    const protocol::LinkCounts link = client.call(protocol::ListLinks{}).at(0).counts;
    QCOMPARE(link.waiting, 1);
    QVERIFY(link.acknowledged < link.logged);

    std::map<std::string, ItemId> stuck;
    std::vector<std::string> classes;
    for (const protocol::ItemInfo& item : client.call(protocol::ListStuck{})) {
      stuck[item.key] = item.id;
      classes.push_back(fmt::format("{}:{}", item.key, nameOf(item.class_.value())));
    }
    COMPARE_TEXT(joined(classes, " "),
                 "stuck:refused exhausted:exhausted answered:refused running:outcome_unknown "
                 "1:conflict unknown:refused");
    VERIFY_CONTAINS(protocol::toJson(client.call(protocol::ShowStuck{stuck["stuck"]})), "-60.00");
    client.call(protocol::DiscardStuck{{stuck["stuck"], stuck["unknown"]}, "a mistake"});
    client.call(protocol::ResolveConflict{stuck["1"], protocol::Side::theirs});
    const auto queues = client.call(protocol::Drain{}).queues;
    COMPARE_TEXT(runSql(folder.path(), "SELECT name FROM till"), "theirs spare NULL");
    QCOMPARE(std::ranges::find(queues, "charges", &protocol::QueueStatus::name)->state,
             MonitorState::stopped);

    const std::string dispatch = "IBEV.UNORDERED.DISPATCH.QUEUE";
    QCOMPARE(client.call(protocol::ListWaiting{dispatch}).size(), 1);
    client.call(protocol::InitiateMonitor{dispatch});
    client.call(protocol::InitiateMonitor{"charges"});
    client.call(protocol::RetryStuck{{stuck["exhausted"], stuck["answered"], stuck["running"]}});
    COMPARE_TEXT(client.call(protocol::Drain{}).amounts.posted.text, "39.00");
    QVERIFY(client.call(protocol::ListWaiting{dispatch}).empty());
    QVERIFY(folder.read("called").find("answered") == std::string::npos);

    const Date closing = Date::parse("2026-03-03");
    QCOMPARE(client.call(protocol::ShowDay{closing}).state, DayState::complete_failed);
    client.call(protocol::DecideTarget{"ledger", protocol::TargetDecision::retry, "nothing came"});
    QCOMPARE(endDay(client, closing).state, DayState::complete);

    const auto jobs = client.call(protocol::ListJobs{});
    QCOMPARE(jobs.at(0).state, protocol::JobState::held);
    QCOMPARE(jobs.at(1).state, protocol::JobState::scheduled);
    COMPARE_TEXT(joined(client.call(protocol::Verify{}).problems), "");
  }
};
DAYBOOK_TEST(FormatTest)

}  // namespace daybook::test

#include "format_test.moc"
