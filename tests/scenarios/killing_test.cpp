// The engine dies at random moments while tills send.
#include <QTest>

#include <csignal>
#include <future>
#include <random>

#include "engine/client/client.h"
#include "engine/protocol/site.h"
#include "engine/protocol/transactions.h"
#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

namespace {

// Sends numbered sales, and after a broken connection sends the unanswered ones again.
struct StubbornTill {
  QString name;
  int sales_a_request = 1;
  int acknowledged = 0;

  void sendNext(Client& client) {
    QByteArray lines;
    for (int sale = acknowledged; sale < acknowledged + sales_a_request; ++sale) {
      lines += invoiceLine(QString("%1-%2").arg(name).arg(sale), "2.50", name);
    }
    const protocol::Receipt receipt = client.call(protocol::Submit{.body = lines.toStdString()});
    if (receipt.accepted != sales_a_request && receipt.duplicates != sales_a_request) {
      throw std::runtime_error("a request was stored in part");
    }
    acknowledged += sales_a_request;
  }

  void sendUntilCutOff(Client& client) {
    try {
      for (;;) {
        sendNext(client);
      }
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unreachable) {
        throw;
      }
    }
  }
};

}  // namespace

class KillingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  // Many small sites, because `verify` reads the whole of one after each kill.
  void nothingAcknowledgedIsLostOrDoubled_data() {
    QTest::addColumn<int>("seed");
    const int kills = std::max(1, qEnvironmentVariableIntValue("DAYBOOK_KILLS"));
    for (int seed = 1; (seed - 1) * kills_a_site < kills; ++seed) {
      QTest::addRow("%d", seed) << seed;
    }
  }
  void nothingAcknowledgedIsLostOrDoubled() {
    QFETCH(const int, seed);
    const CommandSite site;
    site.init();
    // The last one's requests are large enough to be read beside the writer.
    std::vector<StubbornTill> tills{{"a"}, {"b"}, {"c", 7}, {"d", 250}};
    std::mt19937 random(static_cast<unsigned>(seed));
    for (int round = 0; round < kills_a_site; ++round) {
      const auto engine = site.serve();
      QVERIFY(Client(site.folder().toStdString()).call(protocol::Verify{}).ok);
      // Some kills fall on a backlog that is building, and the next on one that is being worked.
      if (round % 4 >= 2) {
        site.ask({"monitor", round % 4 == 2 ? "cancel" : "start", "sales"});
      }
      std::vector<std::future<void>> sending;
      for (StubbornTill& till : tills) {
        auto client = std::make_shared<Client>(site.folder().toStdString());
        sending.push_back(
            std::async(std::launch::async, [&till, client] { till.sendUntilCutOff(*client); }));
      }
      std::this_thread::sleep_for(std::chrono::microseconds(random() % 120'000));
      const int status = engine->endWith(SIGKILL).status;
      for (std::future<void>& till : sending) {
        till.get();
      }
      QCOMPARE(status, -1);
      ++kills_;
    }

    // A till never sends an acknowledged sale again, so one that was lost stays missing.
    const auto engine = site.serve();
    Client client(site.folder().toStdString());
    QStringList expected;
    for (StubbornTill& till : tills) {
      QVERIFY(till.acknowledged > 0);
      till.sendNext(client);
      expected << QString("%1|%2|%2|%2").arg(till.name).arg(till.acknowledged);
      sales_ += till.acknowledged;
    }
    QCOMPARE(site.ask({"drain"})["totals"]["waiting"].toInt(-1), 0);
    QCOMPARE(site.query("SELECT stock_code, -on_hand, count(*), count(DISTINCT key) "
                        "FROM daybook_register JOIN item ON stock_code = substr(key, 1, 1) "
                        "GROUP BY 1 ORDER BY 1"),
             expected.join('\n'));
    QVERIFY(site.ask({"verify"})["ok"].toBool());
  }

  void cleanupTestCase() const { qInfo("%d kills, %d sales acknowledged", kills_, sales_); }

 private:
  static constexpr int kills_a_site = 20;
  int kills_ = 0;
  int sales_ = 0;
};

DAYBOOK_TEST(KillingTest)

}  // namespace daybook::test

#include "killing_test.moc"
