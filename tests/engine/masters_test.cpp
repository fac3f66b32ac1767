#include "engine/protocol/masters.h"

#include <QTest>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

using protocol::DeleteRecord;
using protocol::ImportRecords;
using protocol::PutRecord;

Files shopWithPrices() {
  Files files = Shop{.more = "[master.price]\nmoney = [\"amount\"]"}.files();
  files["schema.sql"] += R"(
CREATE TABLE price (code TEXT REFERENCES item ON DELETE CASCADE, list INTEGER,
                    amount INTEGER CHECK (amount >= 0), rate REAL, note TEXT,
                    PRIMARY KEY (code, list)) STRICT;
CREATE TABLE memo (text TEXT) STRICT;)";
  return files;
}

// The keys, parted by spaces.
std::string browse(const TestSite& site, protocol::ListRecords request) {
  std::vector<std::string> keys;
  do {
    const protocol::RecordPage page = site.call(request);
    for (const protocol::Record& record : page.records) {
      keys.push_back(record.key);
    }
    request.after = page.next;
  } while (request.after);
  return joined(keys, " ");
}

std::vector<protocol::RecordEvent> historyOf(const TestSite& site, const std::string& key) {
  protocol::ListRecordHistory request{"item", key};
  std::vector<protocol::RecordEvent> events;
  do {
    const protocol::RecordHistory page = site.call(request);
    events.insert(events.end(), page.events.begin(), page.events.end());
    request.before = page.next;
  } while (request.before);
  return events;
}

}  // namespace

class MastersTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void eachChangeIsLoggedWithWholeImages() {
    const TestSite site;
    site.call(PutRecord{{"item", {{"code", "C"}, {"on_hand", "5"}, {"sales", "1.50"}}}});
    site.call(PutRecord{{"item", {{"code", "C"}, {"ON_HAND", "6"}}}});
    QVERIFY(!site.call(PutRecord{{"item", {{"code", "C"}, {"on_hand", "6"}}}}).operation);
    site.call(DeleteRecord{{"item", {{"code", "C"}}}});
    const std::string five = R"({"code":"C","on_hand":5,"sales":150})";
    const std::string six = R"({"code":"C","on_hand":6,"sales":150})";
    COMPARE_TEXT(
        site.sql("SELECT data ->> 'operation', data -> 'before', data -> 'after' FROM daybook_log"),
        fmt::format("add|null|{0} alter|{0}|{1} delete|{1}|null", five, six));
    COMPARE_TEXT(site.sql("SELECT register_id IS NULL, after FROM daybook_audit "
                          "WHERE operation = 'alter'"),
                 R"(1|{"on_hand":6})");
    COMPARE_TEXT(site.call(protocol::ListJournal{.subject = "item C"}).at(1).detail,
                 R"(on_hand from "5" to "6")");
    COMPARE_TEXT(site.problems(), "");
  }

  void aStaleEditNeverOverwritesANewerValue() {
    const TestSite site;
    site.submit(sale("S1", "A", 3), protocol::WaitFor::posted);
    const std::vector<protocol::FieldText> seen{{"on_hand", "100"}};
    COMPARE_TEXT(errorOf([&] {
                   site.call(PutRecord{{"item", {{"code", "A"}, {"on_hand", "90"}}, seen}});
                 }),
                 R"(conflict: on_hand has changed meanwhile, from "100" to "97")");
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(DeleteRecord{{"item", {{"code", "A"}}, seen}});
                    }),
                    "conflict");
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(PutRecord{{"item", {{"code", "A"}}}, true});
                    }),
                    "item A exists already");
    site.call(DeleteRecord{{"item", {{"code", "B"}}, seen}});
    VERIFY_CONTAINS(errorOf([&] {
                      site.call(PutRecord{{"item", {{"code", "B"}}, seen}});
                    }),
                    "deleted meanwhile");
    COMPARE_TEXT(site.sql("SELECT code, on_hand FROM item"), "A|97");
  }

  void aConditionHoldsInAnySpellingOfItsNumber() {
    const TestSite site;
    const auto put = [&](const char* sales, const char* seen) {
      site.call(PutRecord{{"item", {{"code", "A"}, {"sales", sales}}, {{"sales", seen}}}});
    };
    put("6.50", "0");
    put("7", "6.5");
    VERIFY_CONTAINS(errorOf([&] { put("8", "700"); }), R"(from "700" to "7.00")");
    VERIFY_CONTAINS(errorOf([&] { put("8", "seven"); }), "conflict");
    COMPARE_TEXT(site.sql("SELECT sales FROM item WHERE code = 'A'"), "700");
  }

  void valuesStayExactAndBadOnesAreNamed() {
    const TestSite site(shopWithPrices());
    site.call(PutRecord{{"price",
                         {{"code", "A"},
                          {"list", "9007199254740993"},
                          {"amount", "19.99"},
                          {"rate", "0.0000001"},
                          {"note", "0017"}}}});
    COMPARE_TEXT(protocol::toJson(site.call(protocol::ListRecords{"price"}).records.at(0).values),
                 R"(["A","9007199254740993","19.99","0.0000001","0017"])");
    const auto put = [&](const std::string& code, const std::string& amount) {
      return errorOf([&] {
        site.call(PutRecord{{"price", {{"code", code}, {"list", "1"}, {"amount", amount}}}});
      });
    };
    VERIFY_CONTAINS(put("A", "1.999"), "invalid: amount: ");
    VERIFY_CONTAINS(put("A", "92233720368547758.08"), "invalid: amount: ");
    VERIFY_CONTAINS(put("A", "-1"), "CHECK constraint failed");
    VERIFY_CONTAINS(put("Z", "1"), "refers to one that does not exist");
    COMPARE_TEXT(put("", "1"), "invalid: code: is required");
    QCOMPARE(site.call(DeleteRecord{{"item", {{"code", "A"}}}}).audit.size(), 2);
  }

  void anImportIsAllOrNone() {
    const TestSite site(shopWithPrices());
    const std::string good =
        "\xef\xbb\xbf"
        "Code;List;Amount;Colour\r\nA;1;13,75;red\r\nB;1;2,50;blue\r\n";
    const auto import = [&](const std::string& body, bool dry_run = false) {
      return protocol::toJson(
          site.call(ImportRecords{.master = "price", .dry_run = dry_run, .body = body}));
    };
    VERIFY_CONTAINS(errorOf([&] { import(good + "Z;1;1,00;\r\n"); }), "row 4: that would leave");
    VERIFY_CONTAINS(errorOf([&] { import(good + "A;1;1,00;\r\n"); }), "same key as row 2");
    VERIFY_CONTAINS(import(good, true), R"("added":2)");
    COMPARE_TEXT(site.sql("SELECT count(*) FROM price"), "0");
    COMPARE_TEXT(import(good),
                 R"({"added":2,"altered":0,"unchanged":0,"ignored_columns":["Colour"]})");
    VERIFY_CONTAINS(import("code,list,note\nA,1,new\nB,1,\n"), R"("altered":1,"unchanged":1)");
    COMPARE_TEXT(site.sql("SELECT amount, note FROM price"), "1375|new 250|NULL");
  }

  void browsingPagesByKey() {
    const TestSite site(shopWithPrices());
    site.call(ImportRecords{.master = "price",
                            .body = "code,list,note\nB,1,\nA,9007199254740993,Été\nA,"
                                    "9007199254740992,\n"});
    COMPARE_TEXT(browse(site, {.master = "price", .limit = 1}),
                 R"(["A",9007199254740992] ["A",9007199254740993] ["B",1])");
    COMPARE_TEXT(browse(site, {.master = "price", .search = "éTÉ"}), R"(["A",9007199254740993])");
    COMPARE_TEXT(browse(site, {.master = "item", .limit = 1}), R"("A" "B")");
    site.call(PutRecord{{"memo", {{"text", "one"}}}});
    site.call(PutRecord{{"memo", {{"text", "two"}}}});
    site.call(PutRecord{{"memo", {{"rowid", "1"}, {"text", "three"}}}});
    COMPARE_TEXT(browse(site, {.master = "memo", .search = "three"}), "1");
    VERIFY_CONTAINS(errorOf([&] { browse(site, {"daybook_tokens"}); }), "not_found");
  }

  void aHistoryIsTheSameWithItsIndexAsWithout() {
    const TestSite site;
    site.call(PutRecord{{"item", {{"code", "B"}, {"on_hand", "9000"}}}});
    std::string sales;
    for (int key = 0; key < 6000; ++key) {
      sales += sale(std::to_string(key), key % 1000 == 0 ? "A" : "B");
    }
    site.submit(sales, protocol::WaitFor::posted);
    site.call(PutRecord{{"item", {{"code", "A"}, {"on_hand", "1"}}}});
    COMPARE_TEXT(site.sql("SELECT count(*) FROM daybook_record_history"), "0");
    const std::vector<protocol::RecordEvent> searched = historyOf(site, R"("A")");
    QCOMPARE(searched.size(), 7);
    QCOMPARE(searched.front().by, protocol::ChangedBy::maintenance);
    COMPARE_TEXT(searched.at(1).key, "5000");
    QTRY_VERIFY(site.sql("SELECT count(*) FROM daybook_record_history") == "6002");
    COMPARE_TEXT(protocol::toJson(historyOf(site, R"("A")")), protocol::toJson(searched));
  }
};
DAYBOOK_TEST(MastersTest)

}  // namespace daybook::test

#include "masters_test.moc"
