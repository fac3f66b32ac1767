// The writer posts the start of a large request while another thread still reads the rest.
#include <QTest>

#include <future>

#include "tests/durability/old_shop.h"
#include "tests/support/suite.h"

namespace daybook::test {

class LargeRequestsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aFaultInTheLastLineLeavesNoSaleAndNoKey_data() {
    QTest::addColumn<QString>("last");
    QTest::addColumn<QString>("error");
    QTest::newRow("unreadable") << R"({"type":"sale")"
                                << "invalid";
    QTest::newRow("invalid") << sale("last", "A", 1, "dear").c_str() << "invalid: line 2001";
    QTest::newRow("conflict") << sale("0~1", "B").c_str() << "conflict";
  }
  void aFaultInTheLastLineLeavesNoSaleAndNoKey() {
    QFETCH(const QString, last);
    QFETCH(const QString, error);
    const TestSite site;
    const std::string sound = rushOfSales(1) + rushOfSales(2);
    VERIFY_CONTAINS(errorOf([&] { site.submit(sound + last.toStdString()); }), error.toStdString());
    QCOMPARE(site.status().totals.accepted, 0);
    QCOMPARE(site.submit(sound).accepted, 2 * sales_a_rush);
    COMPARE_TEXT(site.problems(), "");
  }

  void aScriptThatEndsTheTransactionHalfwayDoublesNothing() {
    const TestSite site(Shop{.extra = {{"post.sql", R"(
        UPDATE item SET sales = sales + 1 WHERE code = 'A';
        INSERT OR ROLLBACK INTO item SELECT 'A', 0, 0 WHERE $key = '100~2';)"}}}
                            .files());
    QCOMPARE(site.submit(rushOfSales(1) + rushOfSales(2) + rushOfSales(1)).accepted, 2000);
    QCOMPARE(site.drain().totals.stuck, 1);
    COMPARE_TEXT(site.sql("SELECT sales FROM item WHERE code = 'A'"), "1999");
    COMPARE_TEXT(site.problems(), "");
  }

  // Each rush has two senders, and they outnumber the threads that read.
  void anEngineThatStopsAmidManyKeepsEachWholeOrNotAtAll() {
    TestSite site;
    std::array<std::atomic<bool>, 24> acknowledged{};
    std::atomic<int> answers = 0;
    std::vector<std::future<void>> senders;
    for (std::size_t sender = 0; sender < 12; ++sender) {
      auto client = std::make_shared<Client>(site.folder());
      senders.push_back(std::async(std::launch::async, [&, sender, client] {
        errorOf([&] {
          for (std::size_t rush = sender / 2; rush < acknowledged.size(); rush += 6) {
            client->call(protocol::Submit{.body = rushOfSales(rush)});
            acknowledged.at(rush) = true;
            ++answers;
          }
        });
      }));
    }
    while (answers < 4 && senders.front().wait_for(Duration(1)) != std::future_status::ready) {
    }
    site.stop();
    senders.clear();
    QCOMPARE_GE(answers.load(), 4);

    site.start();
    std::map<std::size_t, int> stored = storedRushes(site);
    for (std::size_t rush = 0; rush < acknowledged.size(); ++rush) {
      QCOMPARE(stored[rush], acknowledged.at(rush) || stored[rush] > 0 ? sales_a_rush : 0);
    }
    COMPARE_TEXT(site.problems(), "");
  }
};
DAYBOOK_TEST(LargeRequestsTest)

}  // namespace daybook::test

#include "large_requests_test.moc"
