#include <linux/magic.h>

#include <QTest>

#include "engine/store/site_lock.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

Files replaced(const TestSite& site, const std::string& from, const std::string& to,
               const std::string& file = "site.toml") {
  std::string text = site.files().read(file);
  return {{file, text.replace(text.find(from), from.size(), to)}};
}

}  // namespace

class DefinitionsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void anErrorNamesTheFileTheLineAndTheKey_data() {
    QTest::addColumn<QString>("from");
    QTest::addColumn<QString>("to");
    QTest::addColumn<QString>("error");
    const auto row = [](const char* from, const char* to, const char* error) {
      QTest::newRow(error) << from << to << error;
    };
    row("name =", "nme =", "site.toml:3: site.nme: unknown key; here there can be currency, ");
    row("[queue.sales]", "[queue.sales]\n[quue.x]", "site.toml:20: quue: unknown key");
    row("Europe/London", "Europe/Londres",
        "site.toml:4: site.time_zone: \"Europe/Londres\" is not");
    row("\"GBP\"", "GBP", "site.toml:5: ");
    row("GBP", "EUR", "site.currency: is fixed once the site exists, and was GBP");
    row("queue = \"sales\"", "queue = \"sails\"",
        "site.toml:13: type.sale.queue: there is no [queue.sails]");
    row("\"integer\"", "\"int\"", "site.toml:17: type.sale.fields.quantity: must be one of text, ");
    row(":quantity * ", ":qty * ", "site.toml:15: type.sale.amount: :qty is not a field");
    row(":quantity * ", "(SELECT sales FROM item) * ", "type.sale.amount: no such table: item");
    row("post.sql", "gone.sql", "program.post.sql: cannot open ");
    row("[queue.sales]", "[queue.sales]\nworkers = 0",
        "queue.sales.workers: must be a whole number");
    row("[program.post]", "[program.post]\nurl = \"http://a\"",
        "program.post: needs exactly one of");
    row("[\"sales\"]", "[\"code\"]", "master.item.money: \"code\" is not an INTEGER column");
    row("[\"schema.sql\"]", "[]", "schema.sql has run, so it must stay as it was");
  }
  void anErrorNamesTheFileTheLineAndTheKey() {
    QFETCH(QString, from);
    QFETCH(QString, to);
    QFETCH(QString, error);
    const TestSite site;
    VERIFY_CONTAINS(
        errorOf([&] { site.apply(replaced(site, from.toStdString(), to.toStdString())); }),
        error.toStdString());
    QCOMPARE(site.status().definitions, 1);
  }

  void aSchemaIsChecked_data() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("error");
    QTest::newRow("strict") << "CREATE TABLE t (a INTEGER)"
                            << "table t must be STRICT";
    QTest::newRow("virtual") << "CREATE TABLE t (a INT, b INT AS (a)) STRICT"
                             << "VIRTUAL column";
    QTest::newRow("real") << "CREATE TABLE t (a REAL, b INT PRIMARY KEY) STRICT, WITHOUT ROWID"
                          << "must come first";
    QTest::newRow("name") << "CREATE TABLE daybook_t (a INT) STRICT"
                          << "belongs to Daybook";
    QTest::newRow("rename") << "ALTER TABLE item RENAME TO daybook_t"
                            << "belong to Daybook";
    QTest::newRow("trigger") << "CREATE TRIGGER t AFTER INSERT ON daybook_log BEGIN SELECT 1; END"
                             << "belongs to Daybook";
    QTest::newRow("drop") << "DROP VIEW daybook_audit"
                          << "belongs to Daybook";
    QTest::newRow("temp") << "CREATE TEMP TABLE t (a INT) STRICT"
                          << "temporary";
    QTest::newRow("row") << "\nINSERT INTO item VALUES ('A', 1, 1)"
                         << "more.sql:2: UNIQUE";
  }
  void aSchemaIsChecked() {
    QFETCH(QString, sql);
    QFETCH(QString, error);
    const TestSite site;
    site.files().write("more.sql", sql.toStdString());
    VERIFY_CONTAINS(errorOf([&] {
                      site.apply(replaced(site, "\"schema.sql\"", R"("schema.sql", "more.sql")"));
                    }),
                    error.toStdString());
    QCOMPARE(site.submit(sale("1")).posted, 1);
  }

  void aVersionTellsWhatChangedAndADryRunChangesNothing() {
    TestSite site;
    QVERIFY(site.apply().changes.empty());
    site.files().write(
        "site.toml",
        replaced(site, "[queue.sales]", "[queue.sales]\n[queue.more]").at("site.toml"));
    COMPARE_TEXT(joined(site.call(protocol::Apply{true}).changes),
                 "added queue.more, changed site.toml");
    VERIFY_CONTAINS(errorOf([&] { site.queue("more"); }), "not_found");
    QCOMPARE(site.apply().version, 2);
    // The engine goes by what was applied, not by the files.
    site.files().write("post.sql", "nonsense");
    site.restart();
    QCOMPARE(site.queue("more").state, MonitorState::waiting);
    QCOMPARE(site.submit(sale("1")).posted, 1);
  }

  void filesAsOtherEditorsSaveThemAreTheSame() {
    const TestSite site;
    Files saved;
    for (const auto& [name, text] : Shop().files()) {
      saved[name] =
          "\xef\xbb\xbf" + QString::fromStdString(text).replace("\n", "\r\n").toStdString();
    }
    QVERIFY(site.apply(saved).changes.empty());
    VERIFY_CONTAINS(errorOf([&] {
                      site.apply({{"post.sql", "SELECT '\xa3'"}});
                    }),
                    "post.sql is not UTF-8");
  }

  void anEmptyPostingScriptIsRefused() {
    const TestSite site;
    VERIFY_CONTAINS(errorOf([&] { site.apply({{"post.sql", "\r\n"}}); }), "post.sql is empty");
    site.apply({{"post.sql", "-- The register is all that is kept."}});
    QCOMPARE(site.submit(sale("1")).posted, 1);
  }

  void includedFilesLieUnderTheSitesOwn() {
    Files files = Shop{.queue = "workers = 2"}.files();
    files["site.toml"].insert(0, "include = [\"chain.toml\"]\n");
    files["chain.toml"] = "[queue.sales]\nworkers = 5\norder = \"keyed\"\n[queue.returns]\n";
    const TestSite site(files);
    QCOMPARE(site.queue().workers, 2);
    QCOMPARE(site.queue().order, Order::keyed);
    QCOMPARE(site.queue("returns").workers, 1);
    VERIFY_CONTAINS(errorOf([&] {
                      site.apply({{"chain.toml", "[queue.sales]\nwrkers = 5"}});
                    }),
                    "chain.toml:2: queue.sales.wrkers: unknown key");
  }

  void unfinishedItemsKeepTheirTypeReadable() {
    const TestSite site;
    site.submit(sale("1", "Z"));
    const std::string original = site.files().read("site.toml");
    const auto refusal = [&](const std::string& from, const std::string& to) {
      site.files().write("site.toml", original);
      return errorOf([&] { site.apply(replaced(site, from, to)); });
    };
    VERIFY_CONTAINS(refusal("[type.sale]", "[type.sold]"),
                    "cannot be removed while it has 1 unfinished item");
    VERIFY_CONTAINS(refusal("quantity = \"integer\"", "quantity = \"decimal\""),
                    "retype the field quantity");
    VERIFY_CONTAINS(refusal(", note = \"text?\"", ""), "lose the field note");
    VERIFY_CONTAINS(refusal("[queue.sales]", "[queue.sales]\norder = \"ordered\""),
                    "change its order");

    // A field may be added, and the program changed.
    site.files().write("post.sql", "SELECT refuse('no') WHERE :till IS NOT NULL");
    COMPARE_TEXT(refusal("note =", "till = \"text?\", note ="), "no error");
    site.call(protocol::RetryStuck{{ItemId{1}}});
    QCOMPARE(site.drain().totals.posted, 1);
    QCOMPARE(site.submit(sale("1", "Z")).duplicates, 1);
  }

  void aFirstApplyThatFailsLeavesNoDatabase() {
    const TestFolder folder;
    folder.write("site.toml", "[site]\n");
    VERIFY_CONTAINS(errorOf([&] { openSite({.folder = folder.path(), .resident = false}); }),
                    "run apply");
    VERIFY_CONTAINS(errorOf([&] {
                      openSite({.folder = folder.path(), .resident = false, .may_create = true})
                          .client->call(protocol::Apply{});
                    }),
                    "site.id: is required");
    QVERIFY(!std::filesystem::exists(folder.path() / "daybook.db"));
  }

  void aSiteHasOneEngineOnALocalDisk() {
    const TestSite site;
    QVERIFY(Engine::tryStart({.folder = site.folder()}) == nullptr);
    COMPARE_TEXT(networkFileSystem(NFS_SUPER_MAGIC).value(), "NFS");
    COMPARE_TEXT(networkFileSystem(SMB2_SUPER_MAGIC).value(), "SMB");
    QVERIFY(!networkFileSystem(EXT4_SUPER_MAGIC));
  }

  void aNewerFormatIsLeftAlone() {
    TestSite site;
    site.stop();
    site.tamper("PRAGMA user_version = 99");
    const std::string before = site.files().read("daybook.db");
    VERIFY_CONTAINS(errorOf([&] { site.start(); }), "use a newer Daybook");
    QVERIFY(site.files().read("daybook.db") == before);
  }
};
DAYBOOK_TEST(DefinitionsTest)

}  // namespace daybook::test

#include "definitions_test.moc"
