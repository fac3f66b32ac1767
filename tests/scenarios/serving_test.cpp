// One engine to a site, however it is started, reached and stopped.
#include <QTest>

#include <csignal>

#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {

class ServingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSignalEndsTheEngineCleanly() {
    const CommandSite site;
    site.init();
    for (const int signal : {SIGTERM, SIGINT}) {
      const auto engine = site.serve();
      QCOMPARE(site.ask({"status"})["engine"]["pid"].toInteger(), engine->pid());
      site.ask({"submit", "-", "--wait"}, invoiceLine(QString::number(signal)));
      const Ended ended = engine->endWith(signal);
      QCOMPARE(ended.status, 0);
      QCOMPARE(ended.out + ended.err, "");
    }
    QCOMPARE(site.total("posted"), 2);
  }

  void aSecondEngineIsRefused() {
    const CommandSite site;
    site.init();
    const auto engine = site.serve();
    const Ended second = site.run({"serve"});
    QCOMPARE(second.status, 1);
    QCOMPARE(second.out, "");
    QVERIFY2(second.err.contains(QString("process %1").arg(engine->pid())), qPrintable(second.err));
    QCOMPARE(site.ask({"submit", "-", "--wait"}, invoiceLine("A"))["posted"].toInt(), 1);
  }

  void commandsStartedTogetherAllSucceed() {
    constexpr int rounds = 5;
    constexpr int senders = 6;
    const CommandSite site;
    site.init();
    std::unique_ptr<Program> engine;
    for (int round = 0; round < rounds; ++round) {
      std::vector<std::unique_ptr<Program>> commands;
      for (int sender = 0; sender < senders; ++sender) {
        // Each sends a sale of its own, and one that all the others send too.
        const QByteArray lines = invoiceLine(QString("%1-%2").arg(round).arg(sender)) +
                                 invoiceLine(QString::number(round));
        commands.push_back(
            std::make_unique<Program>(site.command({"submit", "-", "--wait"}, lines)));
        commands.push_back(std::make_unique<Program>(site.command({"status"})));
      }
      if (round == rounds - 1) {
        engine = site.serve();
      }
      for (const auto& command : commands) {
        command->finish().succeeded();
      }
    }
    QCOMPARE(site.query("SELECT -on_hand FROM item").toInt(), rounds * (senders + 1));
    QVERIFY(site.ask({"verify"})["ok"].toBool());
  }

  void aLongPathWithSpacesAndAccentsWorks() {
    const CommandSite site(QString("Épicerie de l'été 100% #1?/").repeated(8) + "caisse n° 2");
    site.init();
    const auto engine = site.serve();
    const QString file = site.write("journée 1.csv", site.read("sample.csv"));
    QCOMPARE(site.ask({"submit", file, "--group-by", "InvoiceNo", "--wait"})["posted"].toInt(), 5);
    QCOMPARE(site.ask({"status"})["engine"]["pid"].toInteger(), engine->pid());
  }

  void curlPostsOverTcpWithAToken() {
    const CommandSite site;
    site.init();
    const QString token =
        site.run({"token", "add", "till", "--role", "sender"}).succeeded().out.trimmed();
    const auto engine = site.serve({"--listen", "127.0.0.1:0"});
    const QString address = site.ask({"status"})["engine"]["listen"].toString();
    QVERIFY2(address.startsWith("127.0.0.1:") && !address.endsWith(":0"), qPrintable(address));

    Ended answer;
    const auto curl = [&](const QString& bearer, const QString& path, const QByteArray& body = {}) {
      QStringList words{"-q",
                        "--silent",
                        "--noproxy",
                        "*",
                        "--write-out",
                        "%{stderr}%{http_code}",
                        "http://" + address + path};
      if (!bearer.isEmpty()) {
        words << "--header"
              << "Authorization: Bearer " + bearer;
      }
      if (!body.isEmpty()) {
        words << "--data-binary"
              << "@-";
      }
      answer = runProgram({"curl", words, body}).succeeded();
      return answer.err.toInt();
    };
    QCOMPARE(curl("", "/healthz"), 200);
    QCOMPARE(curl("", "/v1/transactions", invoiceLine("A")), 401);
    QCOMPARE(curl(token + "x", "/v1/transactions", invoiceLine("A")), 401);
    QCOMPARE(curl(token, "/v1/transactions?wait=posted", invoiceLine("A")), 200);
    QCOMPARE(answer.json()["posted"].toInt(), 1);
    QCOMPARE(curl(token, "/v1/transactions", invoiceLine("A")), 200);
    QCOMPARE(answer.json()["duplicates"].toInt(), 1);
    QCOMPARE(curl(token, "/v1/transactions", invoiceLine("A", "9.99")), 409);
    QCOMPARE(curl(token, "/v1/transactions", invoiceLine("B", "free")), 422);
    QCOMPARE(curl(token, "/v1/transactions/invoice/A"), 200);
    QCOMPARE(answer.json()["amount"].toString(), "2.500");
    QCOMPARE(curl(token, "/v1/status"), 403);

    const QString listed = site.run({"token", "list"}).succeeded().out;
    QVERIFY(listed.contains("till") && !listed.contains(token));
    site.ask({"token", "revoke", "till"});
    QCOMPARE(curl(token, "/v1/transactions", invoiceLine("C")), 401);
    QCOMPARE(site.total("accepted"), 1);
  }
};

DAYBOOK_TEST(ServingTest)

}  // namespace daybook::test

#include "serving_test.moc"
