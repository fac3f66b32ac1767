#include <QTest>

#include "engine/protocol/enquiries.h"
#include "engine/protocol/jobs.h"
#include "engine/protocol/masters.h"
#include "engine/protocol/upkeep.h"
#include "tests/durability/old_shop.h"
#include "tests/support/fixture_programs.h"
#include "tests/support/suite.h"

namespace daybook::test {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace {

// Two complete days whose entries mingle, with a late sale and a discarded one, and an open day.
struct ThreeDays : TestSite {
  explicit ThreeDays(const std::string& more)
      : TestSite(Shop{.more = more}.files(), "2026-03-04T12:00:00Z") {
    submit(sale("a1") + sale("a2") + sale("b1", "A", 1, "2.50", R"("date":"2026-03-03")") +
           sale("a3"));
    endDay(client(), Date::parse("2026-03-02"));
    submit(sale("late", "B", 1, "2.50", R"("date":"2026-03-02")") + sale("bad", "jam"));
    call(protocol::DiscardStuck{{show("bad").id}, "no such item"});
    endDay(client(), Date::parse("2026-03-03"));
  }

  std::string registerKeys(protocol::ListRegister request) const {
    std::vector<std::string> keys;
    for (bool more = true; more;) {
      const protocol::RegisterPage page = call(request);
      for (const protocol::RegisterRow& row : page.rows) {
        keys.push_back(row.key);
      }
      (request.after ? request.after : request.before) = page.next;
      more = page.next.has_value();
    }
    return joined(keys, " ");
  }

  // All that a user can see of the old days.
  std::string views() const {
    return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}", protocol::toJson(show("a3")),
                       protocol::toJson(call(protocol::FindTransactions{"a"})), registerKeys({}),
                       registerKeys({.limit = 1}), registerKeys({.after = LogPosition{0}}),
                       registerKeys({.date = Date::parse("2026-03-02")}), reported() + enquired());
  }

  std::string enquired() const {
    return protocol::toJson(call(protocol::ExportBook{})) +
           protocol::toJson(call(protocol::SearchTransactions{"2.50"})) +
           protocol::toJson(call(protocol::ListRecordHistory{"item", R"("A")"}));
  }

  std::string reported() const {
    const auto report = call(protocol::ReportDay{Date::parse("2026-03-03")});
    return report.late_items.at(0).key + ' ' + report.discarded_items.at(0).key;
  }

  void archiveAt(std::string_view time) {
    clock().set(time);
    call(protocol::ArchiveHistory{});
  }
};

const std::string keep_a_week = "[history]\nkeep = \"7d\"";

}  // namespace

class HistoryTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void byDefaultNoDayLeavesTheDatabase() {
    ThreeDays site("");
    site.archiveAt("2036-01-01T12:00:00Z");
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_log"), "6");
  }

  void archivedDaysAreSeenAsBeforeAndKeepTheirKeys() {
    ThreeDays site(keep_a_week);
    site.submit(sale("c1"));
    const std::string before = site.views();
    site.archiveAt("2026-03-09T12:00:00Z");
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_log"), "7");
    site.archiveAt("2026-03-10T12:00:00Z");
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register"), "b1 a3 late c1");
    COMPARE_TEXT(site.views(), before);
    COMPARE_TEXT(site.problems(), "");

    // The engine does it by itself, and leaves the open day however old that is.
    site.clock().set("2026-06-01T12:00:00Z");
    QTRY_VERIFY_WITH_TIMEOUT(site.sql("SELECT key FROM daybook_log") == "c1", 20'000);
    COMPARE_TEXT(site.views(), before);
    QCOMPARE(site.submit(sale("a1")).duplicates, 1);
    VERIFY_CONTAINS(errorOf([&] { site.submit(sale("a1", "B")); }), "conflict");
    QCOMPARE(site.call(protocol::Verify{}).transactions, 7);
    COMPARE_TEXT(site.problems(), "");
  }

  void idsAndPositionsGoOnWhenEveryDayIsArchived() {
    ThreeDays site(keep_a_week);
    site.archiveAt("2026-06-01T12:00:00Z");
    site.restart();
    site.submit(sale("c1"));
    COMPARE_TEXT(site.sql("SELECT position, id FROM daybook_log WHERE key = 'c1'"), "7|7");
    COMPARE_TEXT(site.registerKeys({}), "c1 late a3 b1 a2 a1");
    COMPARE_TEXT(site.problems(), "");
  }

  void whatALinkHasNotAcknowledgedStays() {
    ThreeDays site(keep_a_week);
    site.apply({{"secret", std::string(32, 's')}, {"site.toml", site.files().read("site.toml") + R"(
[link.branch]
secret_file = "secret"
send = { types = ["sale"] }
receive = {})"}});
    site.submit(sale("c1") + sale("c2"));
    endDay(site.client(), Date::parse("2026-03-04"));
    site.archiveAt("2027-06-01T12:00:00Z");
    COMPARE_TEXT(site.sql("SELECT state FROM daybook_days WHERE date = '2026-03-04'"), "complete");
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register WHERE key LIKE 'c%'"), "c1 c2");
    COMPARE_TEXT(site.problems(), "");
  }

  void verifyNamesAnArchiveThatIsChangedOrMissing() {
    ThreeDays site(keep_a_week);
    site.archiveAt("2026-06-01T12:00:00Z");
    const std::string file = "archive/" + site.sql("SELECT min(name) FROM daybook_archives");
    std::string bytes = site.files().read(file);
    site.files().write(file, bytes.replace(bytes.find("2.50"), 4, "0.50"));
    COMPARE_TEXT(site.problems(), file + " is not as it was written");
    fs::remove(site.folder() / file);
    COMPARE_TEXT(site.problems(), file + " is missing");
    VERIFY_CONTAINS(errorOf([&] { site.show("a1"); }), file);
    QCOMPARE(site.submit(sale("a1")).duplicates, 1);
    QCOMPARE(site.call(protocol::ListRegister{}).rows.size(), 3);
    QVERIFY(site.call(protocol::MakeBackup{"backup.db"}).ok);
  }

  void theOutputOfFinishedWorkExpires() {
    TestSite site(Shop{.more = chargeDefinitions("run = \"PROBE\"")}.files());
    installFixture(site.folder(), "PROBE");
    const ItemId done = site.call(protocol::RunJob{"charge", "print:hello"}).id;
    const ItemId stuck = site.call(protocol::RunJob{"charge", "refuse"}).id;
    site.drain();
    const auto output = [&](ItemId job) {
      return protocol::toJson(site.call(protocol::ShowJob{job}).output);
    };
    site.clock().jump(29 * 24h);
    site.call(protocol::ArchiveHistory{});
    VERIFY_CONTAINS(output(done), "hello");
    site.clock().jump(2 * 24h);
    site.call(protocol::ArchiveHistory{});
    COMPARE_TEXT(output(done), "\"\"");
    QCOMPARE(site.call(protocol::ShowJob{done}).code, 0);
    VERIFY_CONTAINS(output(stuck), "refuses");
  }
};
DAYBOOK_TEST(HistoryTest)

}  // namespace daybook::test

#include "history_test.moc"
