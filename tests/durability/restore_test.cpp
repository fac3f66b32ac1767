#include "engine/site/restore.h"

#include <QTest>

#include <csignal>

#include "engine/protocol/jobs.h"
#include "tests/durability/old_shop.h"
#include "tests/support/command_site.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/http_server.h"
#include "tests/support/suite.h"

namespace daybook::test {

namespace fs = std::filesystem;

class RestoreTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aTokenThatWasRevokedStaysRevoked() {
    const CommandSite site;
    site.init();
    const QString backup = site.folder() + "/../monday.db";
    site.ask({"token", "add", "stolen", "--role", "admin"});
    site.ask({"backup", backup});
    site.ask({"token", "revoke", "stolen"});
    site.ask({"token", "add", "new-till", "--role", "sender"});
    site.ask({"restore", backup});
    QCOMPARE(site.query("SELECT name FROM daybook_tokens"), "new-till");
  }

  void givesTheBackupsContentsWithAnOldWalLyingThere() {
    const CommandSite site;
    site.init();
    const QString backup = site.folder() + "/../monday.db";
    const auto engine = site.serve();
    site.ask({"submit", "-"}, invoiceLine("1"));
    QVERIFY(site.ask({"backup", backup})["ok"].toBool());
    site.ask({"submit", "-"}, invoiceLine("2"));
    QVERIFY(site.run({"restore", backup}).err.contains("stop it, then restore"));
    engine->endWith(SIGKILL);
    QVERIFY(!site.read("daybook.db-wal").isEmpty());

    const QString epoch = "SELECT value FROM daybook_facts WHERE name = 'epoch'";
    const QString old_epoch = site.query(epoch);
    const QJsonValue restored = site.ask({"restore", backup});
    QVERIFY(restored["ok"].toBool());
    QCOMPARE(site.query("SELECT key FROM daybook_register"), "1");
    QVERIFY(site.query(epoch) != old_epoch);

    // What was replaced is whole, with the sale that only its WAL had.
    site.ask({"restore", site.folder() + '/' + restored["kept"].toString()});
    QCOMPARE(site.query("SELECT key FROM daybook_register"), "1\n2");
  }

  void makesASiteInAnEmptyFolder() {
    const TestSite site;
    const TestFolder other;
    site.submit(sale("1"));
    const auto restored = restoreSite(other.path() / "new", backUp(site));
    QVERIFY(restored.ok && !restored.kept && restored.notes.empty());
    const OpenSite open = openSite({.folder = other.path() / "new"});
    QVERIFY(open.client->call(protocol::Apply{}).changes.empty());
    QCOMPARE(open.client->call(protocol::Submit{.body = sale("1")}).duplicates, 1);
  }

  void leavesEditedDefinitionsAloneAndSaysSo() {
    TestSite site;
    const fs::path backup = backUp(site);
    site.apply({{"post.sql", "SELECT 1;"}});
    site.stop();
    VERIFY_CONTAINS(joined(restoreSite(site.folder(), backup).notes), "next apply: post.sql.");
    COMPARE_TEXT(site.files().read("post.sql"), "SELECT 1;");
  }

  void refusesWhatIsNoGoodBackupOfThisSite() {
    TestSite site;
    site.submit(sale("1"));
    const std::string good = site.files().read(backUp(site));
    site.stop();
    const std::string before = site.files().read("daybook.db");
    const auto refusal = [&](const std::string& bytes) {
      site.files().write("bad.db", bytes);
      return errorOf([&] { restoreSite(site.folder(), site.folder() / "bad.db"); });
    };
    VERIFY_CONTAINS(refusal(""), "bad.db is not a Daybook backup");
    VERIFY_CONTAINS(refusal(good.substr(0, good.size() / 2)), "bad.db is damaged");
    VERIFY_CONTAINS(refusal(std::string(good).replace(8192, 4096, 4096, '?')), "bad.db is damaged");
    VERIFY_CONTAINS(refusal(std::string(good).replace(60, 4, "\0\0\0\x63", 4)), "has format 99");
    VERIFY_CONTAINS(
        refusal(std::string(good).replace(good.find("id = \"shop-1"), 12, "id = \"shop-2")),
        "a backup of the site shop-2, and this is shop-1");
    QVERIFY(site.files().read("daybook.db") == before);
    QVERIFY(!fs::exists(site.folder() / "replaced") &&
            !fs::exists(site.folder() / "daybook.db.draft"));
  }

  void callsNothingAgainUnaskedAndKeepsTheOrder() {
    TestSite site(Shop{.more = chargeDefinitions("run = \"PROBE\"", "order = \"ordered\"") +
                               "[job.nightly]\nprogram = \"charge\"\nat = \"03:00\""}
                      .files());
    installFixture(site.folder(), "PROBE");
    site.call(protocol::CancelMonitor{"charges"});
    site.call(protocol::CancelMonitor{"sales"});
    site.submit(charge("a") + charge("b") + charge("c") + sale("1"));
    const ItemId later =
        site.call(protocol::RunJob{.program = "charge", .at = "2099-01-01T00:00"}).id;
    const fs::path backup = backUp(site);
    site.stop();
    const std::string notes = joined(restoreSite(site.folder(), backup).notes);
    VERIFY_CONTAINS(notes, "outcome unknown: 3 calls");
    VERIFY_CONTAINS(notes, "Held until released: 1 daily job");

    site.start();
    site.call(protocol::InitiateMonitor{"charges"});
    site.call(protocol::InitiateMonitor{"sales"});
    QCOMPARE(site.drain().totals.posted, 1);
    QVERIFY(site.call(protocol::ListSchedules{}).at(0).held);
    QCOMPARE(site.call(protocol::ShowJob{later}).state, protocol::JobState::scheduled);
    const auto stuck = site.call(protocol::ListStuck{});
    QCOMPARE(stuck.size(), 3);
    QCOMPARE(stuck[2].class_, StuckClass::outcome_unknown);
    site.call(protocol::RetryStuck{{stuck[2].id}});
    site.call(protocol::MarkStuckDone{{stuck[1].id}});
    QCOMPARE(site.drain().totals.posted, 1);
    site.call(protocol::RetryStuck{{stuck[0].id}});
    site.drain();
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register"), "1 a b c");
    QCOMPARE(probeCalls(site.folder()).size(), 2);
    COMPARE_TEXT(site.problems(), "");
  }

  void anIdempotentCallKeepsItsKeyAndNewOnesGetAnotherEpoch() {
    const HttpServer server({HttpAnswer{}});
    TestSite site(Shop{
        .more = chargeDefinitions(fmt::format("url = \"{}\"\nidempotent = true", server.url()))}
                      .files());
    site.call(protocol::CancelMonitor{"charges"});
    site.submit(charge("a"));
    const fs::path backup = backUp(site);
    for (int timeline = 0; timeline < 2; ++timeline) {
      site.call(protocol::InitiateMonitor{"charges"});
      site.submit(charge("b"));
      site.drain();
      site.stop();
      restoreSite(site.folder(), backup);
      site.start();
    }
    const auto key = [&](std::size_t call) {
      return server.requests().at(call).headers.at("idempotency-key");
    };
    COMPARE_TEXT(key(2), key(0));
    QVERIFY(key(3) != key(1));
  }

  void aLostDatabaseIsReportedAndNeverOverwritten_data() {
    QTest::addColumn<QString>("harm");
    for (const char* harm : {"garbage", "cut short", "empty", "gone", "definitions"}) {
      QTest::newRow(harm) << harm;
    }
  }

  void aLostDatabaseIsReportedAndNeverOverwritten() {
    QFETCH(QString, harm);
    TestSite site;
    site.submit(sale("1"));
    const fs::path backup = backUp(site);
    site.stop();
    const fs::path database = site.folder() / "daybook.db";
    if (harm == "garbage") {
      site.files().write("daybook.db", std::string(9000, 'x'));
    } else if (harm == "gone") {
      fs::remove(database);
    } else if (harm == "definitions") {
      damageTable(site, "daybook_definitions");
    } else {
      fs::resize_file(database, harm == "empty" ? 0 : 10'000);
    }
    const std::string harmed = site.files().read("daybook.db");
    VERIFY_CONTAINS(errorOf([&] { site.start(); }), "daybookctl restore BACKUP");
    QVERIFY(site.files().read("daybook.db") == harmed);

    const auto restored = restoreSite(site.folder(), backup);
    QVERIFY(restored.ok);
    QCOMPARE(restored.kept.has_value(), harm != "gone");
    QVERIFY(harm == "gone" || site.files().read(*restored.kept) == harmed);
    site.start();
    QCOMPARE(site.show("1").state, WorkState::posted);
  }

  void damageThatIsMetAtWorkStopsAllWriting() {
    TestSite site;
    site.submit(sale("1"));
    site.stop();
    damageTable(site, "item");
    site.start();
    VERIFY_CONTAINS(site.problems(), "daybook.db is damaged");
    VERIFY_CONTAINS(errorOf([&] { site.submit(sale("2")); }), "daybookctl restore BACKUP");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::CancelMonitor{"sales"}); }), "is damaged");
    VERIFY_CONTAINS(site.status().fault.value_or(""), "is damaged");
  }

  void aNewerFormatIsRefusedAndLeftAlone() {
    TestSite site;
    site.stop();
    site.tamper("PRAGMA user_version = 2");
    const std::string before = site.files().read("daybook.db");
    VERIFY_CONTAINS(errorOf([&] { site.start(); }), "has format 2, and this Daybook reads up to 1");
    QVERIFY(site.files().read("daybook.db") == before);
  }

 private:
  static fs::path backUp(const TestSite& site) {
    return site.call(protocol::MakeBackup{"backup.db"}).file;
  }
};
DAYBOOK_TEST(RestoreTest)

}  // namespace daybook::test

#include "restore_test.moc"
