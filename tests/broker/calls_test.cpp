// The connection to a broker, and programs that are behind one.
#include <csignal>

#include "tests/broker/rabbit.h"
#include "tests/support/suite.h"

namespace daybook::test {

class BrokerCallsTest : public QObject {
  Q_OBJECT

  // Each test has addresses of its own.
  static QString address() { return QString("/queue/") + QTest::currentTestFunction(); }
  static QString replies() { return address() + ".replies"; }

  Shop shop(const std::string& program = {}, const std::string& broker = {}) const {
    return {
        .program = throughWorkers(address().toStdString(), program),
        .more = rabbit_->section("reply_address = '" + replies().toStdString() + "'\n" + broker)};
  }

  void answer(const QJsonValue& request, const QString& text) const {
    rabbit_->send(request["reply_to"].toString(),
                  {{{"correlation", request["id"]}, {"text", text}}});
  }

  std::optional<Rabbit> rabbit_;

 private Q_SLOTS:
  void initTestCase() { rabbit_.emplace(); }

  void wrongDefinitionsAreNamed_data() {
    QTest::addColumn<QString>("keys");
    QTest::addColumn<QString>("problem");
    QTest::newRow("scheme") << "url = 'http://localhost'"
                            << "broker.main.url: must be amqps://";
    QTest::newRow("password in url") << "url = 'amqp://a:b@localhost'"
                                     << "must not hold a user";
    QTest::newRow("clear password") << "url = 'amqp://mq.example'\nuser = 'a'\nsecret_file = 'b'"
                                    << "cross the network unencrypted";
    QTest::newRow("no password") << "url = 'amqp://localhost'\nuser = 'a'"
                                 << "go together";
    QTest::newRow("no TLS") << "url = 'amqp://localhost'\nca_file = 'a'"
                            << "is for TLS";
    QTest::newRow("heartbeat") << "url = 'amqp://localhost'\nheartbeat = '5ms'"
                               << "from 1s to 1h";
    QTest::newRow("program") << "url = 'amqp://localhost'\n[program.x]\nbroker = 'b'\naddress = 'a'"
                             << "program.x.broker: there is no [broker.b]; defined: main";
    QTest::newRow("two readers") << "url = 'amqp://localhost'\n[intake]\n"
                                    "a = {broker = 'main', address = 'q'}\n"
                                    "b = {broker = 'main', address = 'q'}"
                                 << "the intake a reads it already";
  }

  void wrongDefinitionsAreNamed() {
    QFETCH(const QString, keys);
    QFETCH(const QString, problem);
    const Ended ended = BrokerSite({}).apply({.more = "[broker.main]\n" + keys.toStdString()});
    QCOMPARE(ended.status, 1);
    VERIFY_CONTAINS(ended.err.toStdString(), problem.toStdString());
  }

  void onlyASiteWithABrokerHasAThreadForOne() {
    const BrokerSite site({});
    const auto engine = site.serve();
    const QDir threads(QString("/proc/%1/task").arg(engine->pid()));
    const auto count = [&] { return QDir(threads.path()).entryList().size(); };
    const qsizetype without = count();
    site.apply(shop()).succeeded();
    EVENTUALLY(site.broker()["state"], "connected");
    QCOMPARE(count(), without + 1);
    site.apply({}).succeeded();
    EVENTUALLY(count(), without);
  }

  void tlsAndThePasswordAreChecked() {
    const BrokerSite site({});
    const auto engine = site.serve();
    site.write("ca.pem", QByteArray::fromStdString(rabbit_->certificate()));
    site.write("secret", "wrong");
    const auto connect_to = [&](const std::string& host, const std::string& more) {
      site.apply({.more = fmt::format("[broker.main]\nurl = 'amqps://{}:{}'\nuser = 'daybook'\n"
                                      "secret_file = 'secret'\n{}",
                                      host, rabbit_->tlsPort(), more)})
          .succeeded();
    };
    const auto trouble = [&] { return site.broker()["trouble"].toString(); };
    connect_to("localhost", "");
    EVENTUALLY(trouble().contains("certificate verify failed"), true);
    connect_to("127.0.0.1", "ca_file = 'ca.pem'");
    EVENTUALLY(trouble().contains("certificate verify failed"), true);
    connect_to("localhost", "ca_file = 'absent.pem'");
    EVENTUALLY(trouble().contains("absent.pem"), true);
    connect_to("localhost", "ca_file = 'ca.pem'");
    EVENTUALLY(trouble().contains("Authentication failed"), true);
    site.write("secret",
               "\xef\xbb\xbf"
               "a pass phrase\r\n");
    EVENTUALLY(site.broker()["state"], "connected");
  }

  void heartbeatsFindABrokerThatHangs() {
    const BrokerSite site(shop("", "heartbeat = '1s'"));
    const auto engine = site.serve();
    EVENTUALLY(site.broker()["state"], "connected");
    rabbit_->signal(SIGSTOP);
    const auto resume = qScopeGuard([this] { rabbit_->signal(SIGCONT); });
    EVENTUALLY(site.broker()["state"], "down");
    EVENTUALLY(site.broker()["trouble"], "it did not answer in 2 s");
    rabbit_->signal(SIGCONT);
    EVENTUALLY(site.broker()["state"], "connected");
  }

  void withoutAReplyTheBrokersAcceptanceIsSuccess() {
    Shop plain = shop();
    plain.queue = "order = 'ordered'";
    plain.program = "broker = 'main'\naddress = '" + address().toStdString() + "'";
    const BrokerSite site(plain);
    site.ask({"submit", "-", "--wait"}, QByteArray::fromStdString(sale("s1") + sale("é2")));
    site.ask({"job", "run", "post", "one", "two", "--wait"});
    QCOMPARE(site.total("posted"), 2);

    const QJsonArray messages = rabbit_->take(address(), 3);
    QCOMPARE(bodyOf(messages[0])["key"], "s1");
    QCOMPARE(bodyOf(messages[1])["key"], "é2");
    QCOMPARE(messages[0]["durable"], true);
    QCOMPARE(messages[0]["content_type"], "application/json");
    QVERIFY(messages[0]["reply_to"].isNull());
    QVERIFY(messages[0]["id"] != messages[1]["id"]);
    QCOMPARE(messages[2]["properties"]["param2"], "two");
  }

  void workersShareAQueue() {
    Shop shared = shop();
    shared.queue = "workers = 4";
    const BrokerSite site(shared);
    const auto one = rabbit_->peer(address(), "work", "20");
    const auto other = rabbit_->peer(address(), "work", "20");
    std::string sales = sale("refund", "A", -1);
    for (int number = 0; number < 20; ++number) {
      sales += sale(std::to_string(number), "A", 2, "1.50");
    }
    QCOMPARE(site.run({"submit", "-", "--wait"}, QByteArray::fromStdString(sales)).status, 1);
    QCOMPARE(site.onHand(), "160");
    QCOMPARE(site.stuck().size(), 1);
    QCOMPARE(site.stuck()[0].toObject()["message"], "a refund earns no points");
    const qsizetype first = one->endWith(SIGKILL).out.count('\n');
    const qsizetype second = other->endWith(SIGKILL).out.count('\n');
    QVERIFY(first > 0 && second > 0);
    QCOMPARE(first + second, 21);
  }

  void eachKindOfReplyCountsOnce() {
    const BrokerSite site(shop("backoff = '10ms'"));
    const auto engine = site.serve();
    site.submit(sale("s1"));
    const QJsonValue first = rabbit_->take(address(), 1).first();
    answer(first, R"({"code": 75, "message": "busy"})");
    const QJsonValue second = rabbit_->take(address(), 1).first();
    QVERIFY(first["id"] != second["id"]);
    answer(first, R"({"code": 0, "points": 1000})");
    answer(second, "<html>");
    EVENTUALLY(site.show("s1")["state"], "stuck");
    QCOMPARE(site.stuck()[0].toObject()["class"], "outcome_unknown");
    answer(second, R"({"code": 0, "points": 7})");
    answer(second, R"({"code": 0, "points": 7})");
    EVENTUALLY(site.broker()["received"].toInt() >= 5, true);
    QCOMPARE(site.show("s1")["state"], "posted");
    QCOMPARE(site.onHand(), "107");
    QCOMPARE(site.ask({"verify"})["ok"], true);
  }

  void aReplyAfterTheTimeOutStillSettlesTheItem() {
    const BrokerSite site(shop("timeout = '300ms'"));
    const auto engine = site.serve();
    site.submit(sale("s1"));
    EVENTUALLY(site.show("s1")["state"], "stuck");
    QCOMPARE(site.stuck()[0].toObject()["message"], "no reply came within 300 ms");
    const auto worker = rabbit_->peer(address(), "work", "0");
    EVENTUALLY(site.show("s1")["state"], "posted");
    QCOMPARE(site.onHand(), "102");
  }

  void repliesSurviveTheEngine() {
    const BrokerSite site(shop());
    for (const int signal : {SIGTERM, SIGKILL}) {
      const QString key = QString::number(signal);
      auto engine = site.serve();
      site.submit(sale(key.toStdString()));
      const QJsonValue request = rabbit_->take(address(), 1).first();
      QCOMPARE(site.broker()["awaited"], 1);
      engine->endWith(signal);
      answer(request, R"({"code": 0, "points": 5})");
      // An engine that runs for one command neither waits for the reply nor gives it up.
      QCOMPARE(site.show(key)["state"], "running");
      engine = site.serve();
      EVENTUALLY(site.show(key)["state"], "posted");
      QCOMPARE(site.broker()["sent"], 0);
    }
    QCOMPARE(site.onHand(), "110");
  }

  void anOutageChargesNoItem() {
    Shop cut_off = shop("attempts = 1\ntimeout = '100ms'");
    cut_off.more = fmt::format("[broker.main]\nurl = 'amqp://127.0.0.1:{}'\nalarm_after = '1ms'",
                               unusedPort());
    const BrokerSite site(cut_off);
    auto engine = site.serve();
    site.submit(sale("s1") + sale("s2"));
    EVENTUALLY(site.queue("sales")["state"], "blocked");
    VERIFY_CONTAINS(site.show("s2")["why"].toString().toStdString(),
                    "It waits because the broker main is out of reach: Connection refused");
    VERIFY_CONTAINS(site.run({"day", "check"}).out.toStdString(),
                    "2 transactions cannot be posted");
    EVENTUALLY(site.run({"alarm", "list"}).out.contains("The broker main is out of reach"), true);
    engine->endWith(SIGKILL);
    QCOMPARE(site.ask({"drain"})["totals"]["waiting"], 2);

    engine = site.serve();
    const auto worker = rabbit_->peer(address(), "work", "0");
    QCOMPARE(site.query("SELECT sum(attempts), sum(uncertain) FROM daybook_items"), "0|0");
    site.apply(shop("attempts = 1")).succeeded();
    EVENTUALLY(site.total("posted"), 2);
  }

  void aBadAddressFailsItsMonitorAndNoItem() {
    Shop wrong = shop();
    wrong.program = throughWorkers("/exchange/absent", "backoff = '1h'");
    const BrokerSite site(wrong);
    const auto engine = site.serve();
    site.submit(sale("s1"));
    EVENTUALLY(site.queue("sales")["state"], "failed");
    VERIFY_CONTAINS(site.queue("sales")["why"].toString().toStdString(),
                    "cannot send to /exchange/absent");
    QCOMPARE(site.query("SELECT state, attempts FROM daybook_items"), "ready|0");
    QCOMPARE(site.broker()["state"], "connected");
  }
};
DAYBOOK_TEST(BrokerCallsTest)

}  // namespace daybook::test

#include "calls_test.moc"
