#include <QTest>

#include <future>

#include "engine/queues/cause.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

using protocol::CancelMonitor;
using protocol::InitiateMonitor;

class MonitorsTest : public QObject {
  Q_OBJECT

  static std::string posted(const TestSite& site) {
    return site.sql("SELECT key FROM daybook_register");
  }

 private Q_SLOTS:
  void aCancelledMonitorTakesNoMoreUntilItIsInitiated() {
    TestSite site;
    const protocol::QueueStatus cancelled = site.call(CancelMonitor{"sales", "stocktaking"});
    QCOMPARE(cancelled.state, MonitorState::stopped);
    QCOMPARE(site.submit(sale("1") + sale("2")).waiting, 2);
    // Autostart does not overrule a person.
    site.restart();
    QCOMPARE(site.drain().totals.waiting, 2);
    QVERIFY(site.queue().oldest.has_value());
    COMPARE_TEXT(site.show("2").why, "It waits because the monitor sales was cancelled by " +
                                         cancelled.by + ": stocktaking.");
    QCOMPARE(site.call(protocol::ListWaiting{"sales"}).size(), 2);

    site.call(InitiateMonitor{"sales"});
    QCOMPARE(site.drain().totals.posted, 2);
    QCOMPARE(site.queue().state, MonitorState::waiting);
    COMPARE_TEXT(site.call(protocol::ListJournal{"monitor sales"}).at(1).detail, "stocktaking");
    COMPARE_TEXT(site.problems(), "");
  }

  void aMonitorWithoutAutostartRunsOnlyUntilTheEngineStops() {
    TestSite site(Shop{.queue = "autostart = false"}.files());
    site.submit(sale("1"));
    VERIFY_CONTAINS(site.show("1").why, "has not been initiated");
    site.call(InitiateMonitor{"sales"});
    QCOMPARE(site.drain().totals.posted, 1);
    site.restart();
    QCOMPARE(site.queue().state, MonitorState::stopped);
  }

  void allThatIsAheadOfAShutdownMessageIsWorkedFirst() {
    TestSite site;
    site.call(CancelMonitor{"sales"});
    site.submit(sale("1") + sale("2", "Z") + sale("3"));
    QVERIFY(site.call(protocol::ShutDownMonitor{"sales"}).shutdown_queued);
    site.submit(sale("4"));
    site.restart();
    site.call(InitiateMonitor{"sales"});
    site.drain();
    COMPARE_TEXT(posted(site), "1 3");
    QCOMPARE(site.queue().state, MonitorState::stopped);
    VERIFY_CONTAINS(site.show("4").why, "was shut down");
    // Unlike a cancel, it lasts only as long as the engine.
    site.restart();
    site.drain();
    COMPARE_TEXT(posted(site), "1 3 4");
  }

  void inAnOrderedQueueAStuckItemHoldsBackAllAndKeepsItsPlace() {
    TestSite site(Shop{.queue = R"(order = "ordered")"}.files());
    site.submit(sale("1") + sale("2", "Z") + sale("3") + sale("4", "B"));
    site.restart();
    site.submit(sale("5"));
    site.drain();
    COMPARE_TEXT(posted(site), "1");
    const protocol::QueueStatus queue = site.queue();
    QCOMPARE(queue.state, MonitorState::blocked);
    COMPARE_TEXT(queue.blocker.value().key, "2");
    QCOMPARE(queue.blocker->held, 3);
    COMPARE_TEXT(site.show("4").why, "It waits behind sale 2, which is stuck: There is no item Z.");

    site.apply({{"post.sql", "SELECT 1"}});
    QCOMPARE(site.call(protocol::RetryStuck{{queue.blocker->id, ItemId{99}}}).skipped.size(), 1);
    site.drain();
    COMPARE_TEXT(posted(site), "1 2 3 4 5");
    COMPARE_TEXT(site.problems(), "");
  }

  void inAKeyedQueueAStuckItemHoldsBackOnlyItsOwnKey() {
    const TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    site.submit(sale("a1", "A", 101) + sale("b1", "B") + sale("a2") + sale("b2", "B") +
                sale("a3", "A", 1, "1", R"("order_key":"own")"));
    site.drain();
    COMPARE_TEXT(site.sql("SELECT key FROM daybook_register WHERE key <> 'a3'"), "b1 b2");
    QCOMPARE(site.show("a3").state, WorkState::posted);
    const ItemId stuck = site.show("a1").id;
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::DiscardStuck{{stuck}, " "}); }), "reason");
    site.call(protocol::DiscardStuck{{stuck}, "keyed in twice"});
    const protocol::Status status = site.drain();
    QCOMPARE(site.show("a2").state, WorkState::posted);
    COMPARE_TEXT(status.amounts.discarded.text, "252.50");
    VERIFY_CONTAINS(site.show("a1").why, "keyed in twice");
    QCOMPARE(site.submit(sale("a1", "A", 101)).duplicates, 1);
    COMPARE_TEXT(site.problems(), "");
  }

  void aWaitEndsWhenTheMonitorHasPosted() {
    const TestSite site;
    site.call(CancelMonitor{"sales"});
    auto waited = std::async(std::launch::async, [&] {
      return Client(site.folder())
          .call(
              protocol::Submit{protocol::WaitFor::posted, sale("1") + sale("2", "Z") + sale("3")});
    });
    QTRY_COMPARE(site.queue().depth, 3);
    site.call(InitiateMonitor{"sales"});
    const protocol::Receipt receipt = waited.get();
    QCOMPARE(receipt.posted, 2);
    QCOMPARE(receipt.stuck, 1);
    QCOMPARE(receipt.waiting, 0);
  }

  void workersAreChecked() {
    const TestSite site(Shop{.queue = R"(order = "ordered")"}.files());
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::SetWorkers{"sales", 2}); }), "one worker");
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::SetWorkers{"jobs", 0}); }), "from 1 to 256");
    VERIFY_CONTAINS(errorOf([&] { site.call(CancelMonitor{"sails"}); }), "there are sales");
    VERIFY_CONTAINS(errorOf([&] { site.submit(R"({"type":"sail"})"); }), "there is only sale");
  }

  void aCauseMasksTheValues_data() {
    QTest::addColumn<QString>("message");
    QTest::addColumn<QString>("cause");
    QTest::newRow("field") << "Negative price for B"
                           << "Negative price for …";
    QTest::newRow("within a word") << "Bad price"
                                   << "Bad price";
    QTest::newRow("name") << "No item"
                          << "No item";
    QTest::newRow("key") << "R-x is unknown"
                         << "… is unknown";
    QTest::newRow("numbers") << "Short by -1,234.50 on 2026-03-02."
                             << "Short by … on ….";
    QTest::newRow("quoted") << "Can't find 'red hat'"
                            << "Can't find '…'";
    QTest::newRow("status") << "HTTP 404 for 404"
                            << "HTTP 404 for …";
    QTest::newRow("line") << "CHECK failed (post.sql:3)"
                          << "CHECK failed (post.sql:3)";
  }
  void aCauseMasksTheValues() {
    QFETCH(QString, message);
    QFETCH(QString, cause);
    COMPARE_TEXT(causeOf(message.toStdString(), "R-x", R"({"item":"B","note":"a \"b\""})"),
                 cause.toStdString());
  }
};
DAYBOOK_TEST(MonitorsTest)

}  // namespace daybook::test

#include "monitors_test.moc"
