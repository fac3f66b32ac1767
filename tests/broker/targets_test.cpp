// A Python program behind a broker as a target of the end of day.
#include <csignal>

#include "tests/broker/rabbit.h"
#include "tests/support/suite.h"

namespace daybook::test {

class BrokerTargetsTest : public QObject {
  Q_OBJECT

  static constexpr const char* date = "2026-03-02";
  static constexpr const char* yes = R"({"code": 0, "points": 5})";
  static constexpr const char* no = R"({"code": 8, "message": "the ledger is locked"})";

  void open(const std::string& mode, const std::string& times = {}) {
    address_ = QString("/queue/ledger%1").arg(++opened_);
    const std::string address = address_.toStdString();
    site_.emplace(Shop{
        .more =
            rabbit_->section("reply_address = '" + address + ".replies'") +
            fmt::format("[program.ledger]\nbroker = 'main'\naddress = '{}'\nthen = 'after.sql'\n"
                        "[day]\nmode = '{}'\n{}\n[[day.target]]\nname = 'ledger'\n"
                        "program = 'ledger'",
                        address, mode, times),
        .extra = {{"after.sql", "UPDATE item SET on_hand = on_hand + @points;"}}});
    target_ = rabbit_->peer(address_, "target", answerWith(yes, yes));
  }

  QString answerWith(const char* query, const char* execute) {
    return site_->write("answers.json",
                        QString(R"({"QUERY": %1, "EXECUTE": %2})").arg(query, execute).toUtf8());
  }

  QJsonValue ask(const QStringList& words) {
    return site_->run(QStringList{"--json"} + words).json();
  }
  QJsonValue endDay() { return ask({"day", "end", date, "--wait"}); }

  QJsonObject nextExecute() {
    const QJsonObject request = nextRequest(*target_);
    return bodyOf(request)["action"] == "EXECUTE" ? request : nextExecute();
  }

  static void bothModes() {
    QTest::addColumn<QString>("mode");
    QTest::newRow("sync") << "sync";
    QTest::newRow("async") << "async";
  }

  std::optional<Rabbit> rabbit_;
  std::optional<BrokerSite> site_;
  std::unique_ptr<Program> target_;
  QString address_;
  int opened_ = 0;

 private Q_SLOTS:
  void initTestCase() { rabbit_.emplace(); }

  void zeroCompletesTheDay_data() { bothModes(); }
  void zeroCompletesTheDay() {
    QFETCH(const QString, mode);
    open(mode.toStdString());
    QCOMPARE(endDay()["state"], "complete");
    QCOMPARE(site_->onHand(), "105");
    QCOMPARE(bodyOf(nextRequest(*target_))["action"], "QUERY");
    const QJsonObject execute = nextRequest(*target_);
    QCOMPARE(execute["id"], bodyOf(execute)["id"]);
    QCOMPARE(execute["reply_to"], address_ + ".replies");
    QCOMPARE(bodyOf(execute)["date"], date);
    QCOMPARE(bodyOf(execute)["response_required"], mode == "sync");
  }

  void nonZeroFailsTheCheckAndThenTheDay_data() { bothModes(); }
  void nonZeroFailsTheCheckAndThenTheDay() {
    QFETCH(const QString, mode);
    open(mode.toStdString());
    answerWith(no, yes);
    const QJsonValue refused = endDay();
    QCOMPARE(refused["state"], "open");
    QCOMPARE(refused["failures"][0]["code"], 8);
    QCOMPARE(refused["failures"][0]["message"], "the ledger is locked");

    answerWith(yes, no);
    const QJsonValue failed = endDay();
    QCOMPARE(failed["state"], "complete_failed");
    QCOMPARE(failed["targets"][0]["code"], 8);
    QCOMPARE(site_->onHand(), "100");

    answerWith(yes, yes);
    QCOMPARE(endDay()["state"], "complete");
    QCOMPARE(nextExecute()["id"], nextExecute()["id"]);
    QCOMPARE(site_->onHand(), "105");
  }

  void silenceFailsTheCheckAndThenTheDay_data() { bothModes(); }
  void silenceFailsTheCheckAndThenTheDay() {
    QFETCH(const QString, mode);
    open(mode.toStdString(), "reply_timeout = '2s'\nreply_deadline = '1s'");
    answerWith("null", yes);
    QCOMPARE(ask({"day", "check"})["failures"][0]["message"], "no reply came within 2 s");
    // An answer to the check before must not pass this one.
    rabbit_->send(address_ + ".replies",
                  {{{"correlation", nextRequest(*target_)["id"]}, {"text", yes}}});
    answerWith(no, yes);
    QCOMPARE(ask({"day", "check"})["failures"][0]["code"], 8);

    answerWith(yes, "null");
    const QJsonValue failed = endDay();
    QCOMPARE(failed["state"], "complete_failed");
    QCOMPARE(failed["targets"][0]["state"], "outcome_unknown");

    const auto engine = site_->serve();
    rabbit_->send(address_ + ".replies", {{{"correlation", nextExecute()["id"]}, {"text", yes}}});
    EVENTUALLY(ask({"day", "show", date})["targets"][0]["state"], "succeeded");
    QCOMPARE(endDay()["state"], "complete");
    QCOMPARE(site_->onHand(), "105");
  }

  void anAsyncReplyWaitsForTheNextEngine() {
    open("async");
    answerWith(yes, "null");
    auto engine = site_->serve();
    QCOMPARE(ask({"day", "end", date})["state"], "complete_waiting");
    const QJsonObject reply{{"correlation", nextExecute()["id"]}, {"text", yes}};
    engine->endWith(SIGKILL);
    rabbit_->send(address_ + ".replies", {reply, reply});
    engine = site_->serve();
    EVENTUALLY(ask({"day", "show", date})["state"], "complete");
    QCOMPARE(site_->onHand(), "105");
  }

  void anOutageFailsTheCheckWithItsReason() {
    const BrokerSite site(
        {.more = fmt::format("[broker.main]\nurl = 'amqp://127.0.0.1:{}'\n"
                             "[program.ledger]\nbroker = 'main'\naddress = '/queue/ledger'\n"
                             "[[day.target]]\nname = 'ledger'\nprogram = 'ledger'",
                             unusedPort())});
    VERIFY_CONTAINS(site.run({"day", "check"}).out.toStdString(), "broker main is out of reach");
  }
};
DAYBOOK_TEST(BrokerTargetsTest)

}  // namespace daybook::test

#include "targets_test.moc"
