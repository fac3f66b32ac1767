// A site as format 1 stored it must open in every later version.
#include <QFile>
#include <QTest>

#include "engine/protocol/days.h"
#include "engine/protocol/jobs.h"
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
    folder.write("programs/bank", "#!/bin/sh\n");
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

    const auto stuck = client.call(protocol::ListStuck{});
    QCOMPARE(stuck.size(), 2);
    COMPARE_TEXT(stuck[1].key, "running");
    QCOMPARE(stuck[1].class_, StuckClass::outcome_unknown);
    client.call(protocol::DiscardStuck{{stuck[0].id}, "too large a refund"});
    client.call(protocol::RetryStuck{{stuck[1].id}});
    const std::string dispatch = "IBEV.UNORDERED.DISPATCH.QUEUE";
    QCOMPARE(client.call(protocol::ListWaiting{dispatch}).size(), 1);
    client.call(protocol::InitiateMonitor{dispatch});
    COMPARE_TEXT(client.call(protocol::Drain{}).amounts.posted.text, "20.00");
    QVERIFY(client.call(protocol::ListWaiting{dispatch}).empty());

    const auto jobs = client.call(protocol::ListJobs{});
    QCOMPARE(jobs.at(0).state, protocol::JobState::held);
    QCOMPARE(jobs.at(1).state, protocol::JobState::scheduled);
    COMPARE_TEXT(joined(client.call(protocol::Verify{}).problems), "");
  }
};
DAYBOOK_TEST(FormatTest)

}  // namespace daybook::test

#include "format_test.moc"
