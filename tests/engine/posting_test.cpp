#include <QTest>

#include <future>

#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

class PostingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void postsWithAuditTrailAndRegister() {
    const TestSite site;
    const protocol::Receipt receipt = site.submit(sale("r1", "A", 3, "19.99"));
    QCOMPARE(receipt.accepted, 1);
    QCOMPARE(receipt.posted, 1);

    COMPARE_TEXT(site.sql("SELECT * FROM item"), "A|97|5997 B|100|0");
    COMPARE_TEXT(
        site.sql(
            "SELECT id, type, key, origin, date, own_date, amount, data FROM daybook_register"),
        R"(1|sale|r1|shop-1|2026-03-02|2026-03-02|5997|{"item":"A","quantity":3,"price":"19.99","note":null})");
    COMPARE_TEXT(site.sql("SELECT * FROM daybook_audit"),
                 R"(1|item|A|alter|{"on_hand":100,"sales":0}|{"on_hand":97,"sales":5997})");
    const protocol::TransactionDetail shown = site.show("r1");
    QCOMPARE(shown.state, WorkState::posted);
    COMPARE_TEXT(shown.audit.at(0).after.text, R"({"on_hand":97,"sales":"59.97"})");
    COMPARE_TEXT(site.sql("SELECT posted_at FROM daybook_register"),
                 formatInstant(*shown.finished_at));
    COMPARE_TEXT(site.status().day.amount.text, "59.97");
    COMPARE_TEXT(site.problems(), "");
  }

  void aGroupPostsAllOrNothing() {
    const TestSite site;
    const auto group = [](const std::string& key, const std::string& last) {
      return R"({"type":"sale","key":")" + key + R"(","data":[{"item":"A","quantity":1,"price":1},
          {"item":"A","quantity":1,"price":1},{"item":")" +
             last + R"(","quantity":5,"price":2}]})";
    };
    site.submit(group("good", "B") + group("bad", "Z"));
    const protocol::Status status = site.drain();
    QCOMPARE(status.totals.posted, 1);
    COMPARE_TEXT(status.amounts.posted.text, "12.00");
    COMPARE_TEXT(status.amounts.stuck.text, "12.00");
    COMPARE_TEXT(site.sql("SELECT code, on_hand FROM item"), "A|98 B|95");
    // A record that changed twice is there once, as it was first and last.
    COMPARE_TEXT(
        site.sql("SELECT key, before ->> 'on_hand', after ->> 'on_hand' FROM daybook_audit"),
        "A|100|98 B|100|95");
  }

  void theSameKeyAndValuesIsADuplicateHoweverItIsSpelt() {
    TestSite site;
    site.submit(sale("r1", "A", 2, "2.50"));
    site.restart();
    const protocol::Receipt again = site.submit(
        R"({"data":{"price":2.5,"note":"","quantity":"2.0","item":"A"},"key":"r1","type":"sale"})");
    QCOMPARE(again.accepted, 0);
    QCOMPARE(again.duplicates, 1);
    QCOMPARE(again.posted, 0);
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item WHERE code = 'A'"), "98");
  }

  void otherValuesOrAnotherDateAreAConflictAndNothingOfTheRequestIsKept() {
    const TestSite site;
    site.submit(sale("r1"));
    COMPARE_TEXT(errorOf([&] { site.submit(sale("r2") + sale("r1", "B")); }),
                 R"(conflict: sale "r1" was sent before with other values)");
    VERIFY_CONTAINS(
        errorOf([&] { site.submit(sale("r1", "A", 1, "2.50", R"("date":"2026-03-03")")); }),
        "with the date 2026-03-02, not 2026-03-03");
    QCOMPARE(site.status().totals.accepted, 1);
    QCOMPARE(site.submit(sale("r2") + sale("r2")).duplicates, 1);
    COMPARE_TEXT(site.sql("SELECT id, key FROM daybook_register"), "1|r1 2|r2");
    COMPARE_TEXT(site.problems(), "");
  }

  void clientsThatResendAtOnceGetOnePosting() {
    const TestSite site;
    std::vector<std::future<std::int64_t>> senders;
    senders.reserve(8);
    for (int sender = 0; sender < 8; ++sender) {
      senders.push_back(std::async(std::launch::async, [&, sender] {
        Client client(site.folder());
        std::int64_t accepted = 0;
        for (int key = 0; key < 50; ++key) {
          accepted += client.call(protocol::Submit{.body = sale(std::to_string(key))}).accepted;
          // A refusal in the same commit must not harm the others.
          errorOf([&] { client.call(protocol::Submit{.body = sale("0", "B", sender)}); });
        }
        return accepted;
      }));
    }
    std::int64_t accepted = 0;
    for (auto& sender : senders) {
      accepted += sender.get();
    }
    QCOMPARE(accepted, 50);
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "50 100");
    COMPARE_TEXT(site.problems(), "");
  }

  void oneRefusedItemOfAHundredIsAloneStuckAndLeavesNoHalf() {
    const TestSite site;
    std::string batch;
    for (int key = 1; key <= 100; ++key) {
      batch += key == 2 ? sale("2", "B", 101) : sale(std::to_string(key));
    }
    const protocol::Receipt receipt = site.submit(batch, protocol::WaitFor::posted);
    QCOMPARE(receipt.posted, 99);
    QCOMPARE(receipt.stuck, 1);
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "1 100");
    COMPARE_TEXT(site.show("2").why, "It was refused: Too few of B.");
    // Sending again hides no trouble.
    QCOMPARE(site.submit(batch, protocol::WaitFor::posted).stuck, 1);
    COMPARE_TEXT(site.problems(), "");
  }

  void numbersStayExact() {
    const TestSite site(Shop{.extra = {{"post.sql", "SELECT 1"}}}.files());
    site.submit(
        R"({"type":"sale","key":"0017","data":{"item":"0017","quantity":9007199254740993,"price":0.01}})");
    const protocol::TransactionDetail shown = site.show("0017");
    COMPARE_TEXT(shown.amount.text, "90071992547409.93");
    COMPARE_TEXT(shown.data.text,
                 R"({"item":"0017","quantity":9007199254740993,"price":"0.01","note":null})");
  }

  void anOverflowIsRefusedAndNeverKeptAsAFloat() {
    const TestSite site(
        Shop{.extra = {{"post.sql", "UPDATE item SET on_hand = on_hand + :quantity"}}}.files());
    constexpr std::int64_t huge = std::numeric_limits<std::int64_t>::max() - 10;
    COMPARE_TEXT(errorOf([&] { site.submit(sale("a", "A", huge, "0.02")); }),
                 "invalid: line 1: amount: overflows");
    site.submit(sale("b", "A", huge, "0.01"), protocol::WaitFor::posted);
    VERIFY_CONTAINS(site.show("b").why, "cannot store REAL value in INTEGER column item.on_hand");
    VERIFY_CONTAINS(errorOf([&] { site.submit(sale("c", "A", 11, "0.01")); }),
                    "the total of sale for 2026-03-02 would overflow");
    COMPARE_TEXT(site.problems(), "");
  }

  void theBusinessDateIsData() {
    const TestSite site(Shop().files(), "2026-03-10T23:30:00Z");
    const auto dated = [&](const std::string& date) {
      site.submit(sale(date, "A", 1, "1", R"("date":")" + date + '"'));
    };
    site.submit(sale("plain"));
    dated("2026-03-11");
    dated("2026-02-01");
    VERIFY_CONTAINS(errorOf([&] { dated("2026-03-12"); }), "is later than tomorrow, 2026-03-11");
    COMPARE_TEXT(site.sql("SELECT date, own_date FROM daybook_register"),
                 "2026-03-02|2026-03-02 2026-03-11|2026-03-11 2026-03-02|2026-02-01");
    QCOMPARE(site.status().day.posted, 2);
  }

  void idsAreNeverGivenTwice() {
    TestSite site;
    site.submit(sale("1") + sale("2", "Z"));
    site.restart();
    site.submit(sale("3"));
    site.call(protocol::DiscardStuck{{ItemId{2}}, "a test"});
    site.restart();
    site.submit(sale("4"));
    QCOMPARE(number(site.show("4").id), 4);
    COMPARE_TEXT(site.problems(), "");
  }

  void verifyNamesTheDayThatWasChangedFromOutside_data() {
    QTest::addColumn<QString>("change");
    QTest::newRow("amount") << "UPDATE daybook_log SET amount = 251 WHERE key = '2'";
    QTest::newRow("data") << "UPDATE daybook_log SET data = replace(data, 'A', 'B')";
    QTest::newRow("row") << "DELETE FROM daybook_log WHERE key = '1'";
    QTest::newRow("item") << "DELETE FROM daybook_items";
    QTest::newRow("key") << "DELETE FROM daybook_recent_keys";
    QTest::newRow("total") << "UPDATE daybook_totals SET accepted = 4";
  }
  void verifyNamesTheDayThatWasChangedFromOutside() {
    QFETCH(QString, change);
    TestSite site;
    site.submit(sale("1") + sale("2") + sale("3", "Z"));
    site.stop();
    site.tamper(change.toStdString());
    site.start();
    VERIFY_CONTAINS(site.problems(), "2026-03-02, sale from shop-1: ");
  }

  void theRegisterIsPagedAndSearchedByValue() {
    const TestSite site;
    site.submit(
        sale("r1") + sale("r2", "B", 1, "7.77") + sale("x3") + sale("r4", "Z") +
        R"({"type":"sale","key":"x5","data":{"item":"A","quantity":1,"price":1,"note":"CAFÉ: \"a\""}})");
    const auto keys = [&](const protocol::ListRegister& request) {
      std::string found;
      for (const auto& row : site.call(request).rows) {
        found += row.key + ' ';
      }
      return found;
    };
    const protocol::RegisterPage first = site.call(protocol::ListRegister{.limit = 2});
    COMPARE_TEXT(keys({.before = first.next}), "r2 r1 ");
    COMPARE_TEXT(keys({.after = first.next}), "x5 ");
    COMPARE_TEXT(keys({.search = "7.77"}), "r2 ");
    COMPARE_TEXT(keys({.search = "X"}), "x5 x3 ");
    COMPARE_TEXT(keys({.search = R"(café: "a)"}), "x5 ");
    COMPARE_TEXT(keys({.search = "quantity"}), "");
    COMPARE_TEXT(keys({.date = Date::parse("2026-03-03")}), "");
    QCOMPARE(site.call(protocol::FindTransactions{"r"}).size(), 3);
  }
};
DAYBOOK_TEST(PostingTest)

}  // namespace daybook::test

#include "posting_test.moc"
