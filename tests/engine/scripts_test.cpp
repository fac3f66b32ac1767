#include <QTest>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

// The shop with another script, and any more tables that it needs.
Files shopWith(const std::string& script, const std::string& tables = "") {
  Files files = Shop{.program = "sql = \"post.sql\"\ntimeout = \"300ms\""}.files();
  files["post.sql"] = script;
  files["schema.sql"] += tables;
  return files;
}

}  // namespace

class ScriptsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void whatAScriptMayNotDoIsRefusedAtApply_data() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("why");
    QTest::newRow("write") << "DELETE FROM daybook_keys"
                           << "daybook_keys belongs to Daybook";
    QTest::newRow("read") << "SELECT hash FROM DAYBOOK_TOKENS"
                          << "belongs to Daybook";
    QTest::newRow("count") << "SELECT count(*) FROM daybook_items"
                           << "belongs to Daybook";
    QTest::newRow("attach") << "ATTACH ':memory:' AS other"
                            << "cannot be attached";
    QTest::newRow("commit") << "COMMIT"
                            << "cannot begin or end a transaction";
    QTest::newRow("savepoint") << "RELEASE attempt"
                               << "cannot begin or end a transaction";
    QTest::newRow("pragma") << "PRAGMA synchronous = OFF"
                            << "only SELECT, INSERT";
    QTest::newRow("create") << "CREATE TABLE more (a)"
                            << "cannot change the schema";
    QTest::newRow("drop") << "DROP TABLE item"
                          << "cannot change the schema";
    QTest::newRow("parameter") << "SELECT :qty"
                               << "there is no parameter :qty";
    QTest::newRow("result") << "SELECT @code"
                            << "there is no parameter @code";
    QTest::newRow("column") << R"(SELECT "stock" FROM item)"
                            << "no such column: stock";
  }
  void whatAScriptMayNotDoIsRefusedAtApply() {
    QFETCH(QString, sql);
    QFETCH(QString, why);
    const TestSite site;
    const std::string error = errorOf([&] {
      site.apply({{"post.sql", "SELECT 1;\n-- a remark\n" + sql.toStdString()}});
    });
    VERIFY_CONTAINS(error, "invalid: post.sql:3: ");
    VERIFY_CONTAINS(error, why.toStdString());
    QCOMPARE(site.submit(sale("1")).posted, 1);
  }

  void aScriptThatEndsTheTransactionIsAloneStuck_data() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("why");
    const QString forever =
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE $key = '2') ";
    QTest::newRow("or rollback") << "INSERT OR ROLLBACK INTO item SELECT 'A', 0, 0 WHERE $key = '2'"
                                 << "UNIQUE constraint failed: item.code (post.sql:2)";
    QTest::newRow("endless read") << forever + "SELECT max(i) FROM n"
                                  << "ran for more than 300 ms";
    QTest::newRow("endless write") << forever + "UPDATE item SET sales = (SELECT max(i) FROM n)"
                                   << "ran for more than 300 ms";
    QTest::newRow("deferred key") << "INSERT INTO note SELECT 'Z' WHERE $key = '2'"
                                  << "FOREIGN KEY constraint failed";
  }
  void aScriptThatEndsTheTransactionIsAloneStuck() {
    QFETCH(QString, sql);
    QFETCH(QString, why);
    const TestSite site(shopWith(
        "UPDATE item SET on_hand = on_hand - 1 WHERE code = 'A';\n" + sql.toStdString(),
        "CREATE TABLE note (code TEXT REFERENCES item DEFERRABLE INITIALLY DEFERRED) STRICT;"));
    const protocol::Receipt receipt =
        site.submit(sale("1") + sale("2") + sale("3"), protocol::WaitFor::posted);
    QCOMPARE(receipt.accepted, 3);
    QCOMPARE(receipt.posted, 2);
    VERIFY_CONTAINS(site.show("2").why, why.toStdString());
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item WHERE code = 'A'"), "98");
    COMPARE_TEXT(site.problems(), "");
  }

  void otherQueuesGoOnBesideAScriptThatLoops() {
    Files files = shopWith(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n");
    files["visit.sql"] = "SELECT 1";
    files["site.toml"] += R"([queue.visits]
[type.visit]
queue = "visits"
program = "visit"
fields = { door = "text" }
[program.visit]
sql = "visit.sql")";
    const TestSite site(files);
    site.submit(sale("1") + sale("2") + sale("3") +
                R"({"type":"visit","key":"v","data":{"door":"front"}})");
    QCOMPARE(site.drain().totals.stuck, 3);
    QCOMPARE(site.show("v", "visit").state, WorkState::posted);
  }

  void aScriptCannotWriteAnotherFile() {
    const TestSite site(shopWith("SELECT 1"));
    const std::filesystem::path copy = site.folder() / "copy.db";
    errorOf([&] { site.apply({{"post.sql", "VACUUM INTO '" + copy.string() + "'"}}); });
    site.submit(sale("1"), protocol::WaitFor::posted);
    QVERIFY(!std::filesystem::exists(copy));
  }

  void aScriptHasTheBuiltInValuesAndThePublicViews() {
    const TestSite site(
        shopWith("INSERT INTO seen SELECT concat FROM (SELECT printf('%s %s %s %s %d %d %d %d', "
                 "$key, $type, $date, "
                 "$origin, $line, $id, (SELECT count(*) FROM daybook_register), "
                 "(SELECT count(key) FROM daybook_audit)) AS concat)",
                 "CREATE TABLE seen (what TEXT) STRICT;"));
    site.submit(sale("a") + R"({"type":"sale","key":"b","data":[
        {"item":"A","quantity":1,"price":1},{"item":"A","quantity":1,"price":1}]})");
    COMPARE_TEXT(site.sql("SELECT group_concat(what, '; ') FROM seen"),
                 "a sale 2026-03-02 shop-1 1 1 0 0; b sale 2026-03-02 shop-1 1 2 1 1; "
                 "b sale 2026-03-02 shop-1 2 2 1 1");
  }

  void theAuditTrailHasEveryKindOfChange() {
    const TestSite site(shopWith(
        R"(UPDATE pair SET b = 'y' WHERE a = 1;
           UPDATE pair SET tag = x'0aff' WHERE a = 2;
           UPDATE scale SET weight = 1;
           DELETE FROM item WHERE code = 'B';
           INSERT INTO item VALUES ('C', 1, 1);
           DELETE FROM item WHERE code = 'C';
           UPDATE item SET on_hand = on_hand;)",
        R"(CREATE TABLE pair (tag BLOB, b TEXT, a INTEGER, PRIMARY KEY (a, b)) STRICT, WITHOUT ROWID;
           INSERT INTO pair VALUES (NULL, 'x', 1), (NULL, 'x', 2);
           CREATE TABLE scale (weight REAL) STRICT;
           INSERT INTO scale VALUES (1), (0.5);
           CREATE TABLE gone (id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT) STRICT;
           CREATE TRIGGER keep AFTER DELETE ON item WHEN old.code = 'B' BEGIN
             INSERT INTO gone (code) VALUES (old.code);
           END;)"));
    site.submit(sale("1"));
    COMPARE_TEXT(site.sql("SELECT master, key, operation, before, after FROM daybook_audit"),
                 R"(pair|[1,"x"]|delete|{"tag":null,"b":"x","a":1}|NULL )"
                 R"(pair|[1,"y"]|add|NULL|{"tag":null,"b":"y","a":1} )"
                 R"(pair|[2,"x"]|alter|{"tag":null}|{"tag":"0aff"} )"
                 R"(scale|2|alter|{"weight":0.5}|{"weight":1} )"
                 R"(item|B|delete|{"code":"B","on_hand":100,"sales":0}|NULL )"
                 R"(gone|1|add|NULL|{"id":1,"code":"B"})");
  }

  void manyRecordsAreEachAuditedOnce() {
    const TestSite site(shopWith("UPDATE many SET n = n + 1; UPDATE many SET n = n + 1",
                                 R"(CREATE TABLE many (id INTEGER PRIMARY KEY, n INTEGER) STRICT;
           WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c WHERE i < 5000)
           INSERT INTO many SELECT i, 0 FROM c;)"));
    site.submit(sale("1") + sale("2"), protocol::WaitFor::posted);
    COMPARE_TEXT(site.sql("SELECT before, after, count(*) FROM daybook_audit GROUP BY 1, 2"),
                 R"({"n":0}|{"n":2}|5000 {"n":2}|{"n":4}|5000)");
  }

  void aColumnAddedLaterIsAuditedFromItsDefault() {
    const TestSite site;
    std::string toml = site.files().read("site.toml");
    toml.replace(toml.find(R"("schema.sql")"), 12, R"("schema.sql", "more.sql")");
    site.apply({{"site.toml", toml},
                {"more.sql",
                 "BEGIN; ALTER TABLE item ADD COLUMN sold INTEGER NOT NULL DEFAULT 7; COMMIT;"},
                {"post.sql", "UPDATE item SET sold = sold + 1 WHERE code = :item"}});
    site.submit(sale("1"));
    COMPARE_TEXT(site.sql("SELECT before, after FROM daybook_audit"), R"({"sold":7}|{"sold":8})");
  }
};
DAYBOOK_TEST(ScriptsTest)

}  // namespace daybook::test

#include "scripts_test.moc"
