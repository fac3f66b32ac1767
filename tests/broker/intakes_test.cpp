// Transactions that come through a broker, and kills in the middle of the whole flow.
#include <csignal>

#include "tests/broker/rabbit.h"
#include "tests/support/suite.h"

namespace daybook::test {

class BrokerIntakesTest : public QObject {
  Q_OBJECT

  static QString address() { return QString("/queue/") + QTest::currentTestFunction(); }

  Shop shop(const std::string& more = {}) const {
    return {.more = rabbit_->section() + "[intake.tills]\nbroker = 'main'\naddress = '" +
                    address().toStdString() + "'\n" + more};
  }

  static QJsonObject text(const std::string& body, const QString& id = {}) {
    return {{"text", QString::fromStdString(body)}, {"id", id.isEmpty() ? QJsonValue() : id}};
  }
  static QJsonObject binary(const std::string& body) {
    return {{"hex", QString(QByteArray::fromStdString(body).toHex())}};
  }

  std::optional<Rabbit> rabbit_;

 private Q_SLOTS:
  void initTestCase() { rabbit_.emplace(); }

  void textAndBinaryBodiesPostOnce() {
    const BrokerSite site(shop("type = 'sale'"));
    const std::string note(300'000, 'x');
    rabbit_->send(
        address(),
        {text(sale("é")), binary(sale("s2")), binary("\xef\xbb\xbf" + sale("s3")), text(sale("é")),
         text(sale("s4") + sale("s5")),
         text(R"({"key": "s6", "data": {"item": "A", "quantity": 1, "price": 1, "note": ")" + note +
              R"("}})")});
    const auto engine = site.serve();
    EVENTUALLY(site.total("posted"), 6);
    QCOMPARE(site.query("SELECT group_concat(key) FROM daybook_register"), "é,s2,s3,s4,s5,s6");
    QCOMPARE(site.onHand(), "94");
    QCOMPARE(site.stuck().size(), 0);
  }

  void invalidMessagesAreStuckAndBlockNothing() {
    const BrokerSite site(shop());
    const auto engine = site.serve();
    const std::string untyped =
        R"({"key": "s9", "data": {"item": "A", "quantity": 1, "price": 1}})";
    rabbit_->send(address(), {text(sale("s1")),
                              text("not JSON", "junk"),
                              text("not JSON", "junk"),
                              binary("{\"key\": \"\xff\"}"),
                              {{"map", QJsonObject{{"key", 1}}}},
                              text(""),
                              text(sale("s2") + sale("s1", "A", 2), "conflict"),
                              text(untyped, "untyped"),
                              text(sale("last"))});
    EVENTUALLY(site.total("posted"), 2);
    QCOMPARE(site.onHand(), "98");
    const QJsonArray stuck = site.stuck();
    QCOMPARE(stuck.size(), 6);
    QCOMPARE(stuck[0]["kind"], "message");
    QCOMPARE(stuck[0]["key"], "junk");
    QCOMPARE(stuck[2]["message"], "its body must be JSON, as text or as binary");
    QCOMPARE(stuck[4]["key"], "conflict");
    VERIFY_CONTAINS(stuck[5]["message"].toString().toStdString(), "type: is required");
    VERIFY_CONTAINS(site.run({"day", "check"}).out.toStdString(), "has 6 invalid messages");

    site.apply(shop("type = 'sale'")).succeeded();
    QStringList ids;
    for (const auto& item : stuck) {
      ids << QString::number(item.toObject().value("id").toInteger());
    }
    site.run(QStringList{"stuck", "retry"} + ids);
    site.run({"drain"});
    QCOMPARE(site.total("posted"), 3);
    QCOMPARE(site.stuck().size(), 5);
    QCOMPARE(site.stuck()[4].toObject()["message"], stuck[4]["message"]);
    ids.removeLast();
    site.ask(QStringList{"stuck", "discard", "--reason", "junk"} + ids);
    QCOMPARE(site.ask({"day", "check"})["ok"], true);
    QCOMPARE(site.ask({"verify"})["ok"], true);
  }

  void itsMonitorStopsAndStartsTheReading() {
    const BrokerSite site(shop());
    const auto engine = site.serve();
    EVENTUALLY(site.broker()["state"], "connected");
    site.ask({"monitor", "cancel", "intake.tills"});
    rabbit_->send(address(), {text(sale("taken")), text(sale("left"))});
    QCOMPARE(bodyOf(rabbit_->take(address(), 1).first())["key"], "taken");
    QCOMPARE(site.total("accepted"), 0);
    VERIFY_CONTAINS(site.run({"day", "check"}).out.toStdString(), "is not being read");
    site.ask({"monitor", "start", "intake.tills"});
    EVENTUALLY(site.run({"show", "sale", "left"}).status, 0);
  }

  void anAddressThatIsRefusedLeavesTheOthersWorking() {
    const BrokerSite site(shop("[intake.wrong]\nbroker = 'main'\naddress = '/amq/queue/absent'"));
    const auto engine = site.serve();
    EVENTUALLY(site.broker()["trouble"].toString().contains("cannot read /amq/queue/absent"), true);
    rabbit_->send(address(), {text(sale("s1"))});
    EVENTUALLY(site.total("posted"), 1);
  }

  // Each sale comes in through the broker, goes out to a worker and comes back as a reply.
  void killingAnyOfThemLosesAndDoublesNothing() {
    constexpr int sales = 3000;
    Shop both = shop();
    both.queue = "workers = 8";
    both.program = throughWorkers("/queue/workers", "idempotent = true\nattempts = 1");
    const BrokerSite site(both);
    QList<QJsonObject> messages;
    for (int number = 0; number < sales; ++number) {
      messages << text(sale(std::to_string(number), "A", 1, "1.00"));
    }
    rabbit_->send(address(), messages);
    const auto steady = rabbit_->peer("/queue/workers", "work", "0");
    auto doomed = rabbit_->peer("/queue/workers", "work", "60000");

    // Once as the first messages are being accepted, and then as replies come in.
    auto engine = site.serve();
    while (site.total("accepted") == 0) {
    }
    engine->endWith(SIGKILL);
    engine = site.serve();
    nextRequest(*doomed);
    doomed.reset();
    for (int round = 0; round < 3; ++round) {
      const qint64 before = site.total("posted");
      EVENTUALLY(site.total("posted") > before, true);
      engine->endWith(SIGKILL);
      engine = site.serve();
    }
    const qint64 before = site.total("posted");
    EVENTUALLY(site.total("posted") > before, true);
    rabbit_->kill();
    EVENTUALLY(site.queue("sales")["state"], "blocked");
    QVERIFY(site.total("posted") < sales);
    rabbit_->start();

    EVENTUALLY(site.total("posted"), sales);
    QCOMPARE(site.onHand(), QString::number(100 + sales));
    QCOMPARE(site.query("SELECT count(*), count(DISTINCT key) FROM daybook_register"),
             QString("%1|%1").arg(sales));
    QCOMPARE(site.stuck().size(), 0);
    QCOMPARE(site.ask({"verify"})["ok"], true);
  }
};
DAYBOOK_TEST(BrokerIntakesTest)

}  // namespace daybook::test

#include "intakes_test.moc"
