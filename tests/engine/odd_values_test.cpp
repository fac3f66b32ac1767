#include <QTest>

#include "engine/protocol/jobs.h"
#include "engine/protocol/masters.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

Files shopWithAnIdleProgram(const std::string& more = {}) {
  return Shop{.more = "[program.idle]\nsql = \"idle.sql\"\n" + more,
              .extra = {{"idle.sql", "SELECT 1"}}}
      .files();
}

}  // namespace

class OddValuesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aJobCannotBeDueAtTheEndOfTheCalendar() {
    const TestSite site(shopWithAnIdleProgram());
    for (const char* time : {"9999-12-31T23:59-05:00", "9999-12-31T23:00Z", "9999-12-31T23:00"}) {
      VERIFY_CONTAINS(errorOf([&] { site.call(protocol::RunJob{.program = "idle", .at = time}); }),
                      "invalid: at: ");
    }
    QVERIFY(site.call(protocol::ListJobs{}).empty());
  }

  void aDailyJobsParametersAreCheckedAtApply() {
    const TestSite site;
    const auto apply = [&](const std::string& line) {
      return errorOf([&] {
        site.apply(
            shopWithAnIdleProgram("[job.daily]\nprogram = \"idle\"\nat = \"06:00\"\n" + line));
      });
    };
    VERIFY_CONTAINS(apply("param1 = \"" + std::string(5000, 'x') + '"'),
                    "job.daily.param1: may be 4 KiB at most");
    VERIFY_CONTAINS(apply(R"(param2 = "a\u0000")"), "job.daily.param2: cannot have a NUL");
  }

  void anAuditTrailIsJsonWhateverAScriptStored() {
    const TestSite site(
        Shop{.extra = {{"schema.sql", R"(
CREATE TABLE item (code TEXT PRIMARY KEY, size REAL, sales INTEGER) STRICT;)"},
                       {"post.sql", "INSERT INTO item VALUES (printf('%.4s', :item), 1e999, 0)"}}}
            .files());
    site.submit(sale("1", "café"), protocol::WaitFor::posted);
    COMPARE_TEXT(site.show("1").audit.at(0).after.text,
                 "{\"code\":\"caf\uFFFD\",\"size\":1e+308,\"sales\":\"0.00\"}");
  }

  void aMasterFileWithBlobsInItsKeyIsPagedToItsEnd() {
    Files files = Shop().files();
    files["schema.sql"] += R"(
CREATE TABLE card (id BLOB PRIMARY KEY) STRICT;
INSERT INTO card VALUES (x'01'), (x'02'), (x'ff');
CREATE TABLE visit (day INTEGER, card BLOB, PRIMARY KEY (day, card)) STRICT;
INSERT INTO visit SELECT 7, id FROM card;)";
    const TestSite site(files);
    for (const char* master : {"card", "visit"}) {
      const auto first = site.call(protocol::ListRecords{.master = master, .limit = 2});
      const auto rest = site.call(protocol::ListRecords{.master = master, .after = first.next});
      QCOMPARE(rest.records.size(), 1U);
      COMPARE_TEXT(rest.records[0].values.back().value(), "ff");
      QCOMPARE(site.call(protocol::ListRecords{.master = master, .key = rest.records[0].key})
                   .records.size(),
               1U);
    }
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(protocol::ListRecords{"card", R"("' OR '")"});
                    }),
                    "is not a record's key");
  }
};
DAYBOOK_TEST(OddValuesTest)

}  // namespace daybook::test

#include "odd_values_test.moc"
