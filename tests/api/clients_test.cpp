#include <QFile>
#include <QStandardPaths>

#include <csignal>

#include "tests/api/network_site.h"
#include "tests/support/command_site.h"

namespace daybook::test {
namespace {

// A retail site served with TLS by the real program.
struct Served {
  Served() {
    site.init();
    site.write("site.toml", site.read("site.toml") + "\n[api]\ntls = true\n");
    site.ask({"apply"});
    for (const char* role : {"sender", "admin"}) {
      site.write(role == QString("sender") ? "till.token" : "admin.token",
                 site.run({"token", "add", role, "--role", role}).succeeded().out.toUtf8());
    }
    engine = site.serve({"--listen", "127.0.0.1:0"});
    url = site.ask({"address"})["url"].toString();
  }

  Ended run(const QString& program, const QStringList& arguments, const QByteArray& input) const {
    return runProgram(
        {program, arguments, input, site.folder(), {{"XDG_CONFIG_HOME", site.folder()}}});
  }
  Ended remote(const QString& token, const QStringList& words, const QByteArray& input = {}) const {
    return run(programFolder() + "/daybookctl",
               QStringList{"--connect", url, "--token-file", token} + words, input);
  }

  CommandSite site;
  std::unique_ptr<Program> engine;
  QString url;
};

}  // namespace

class ClientsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theCommandLineConfirmsAFingerprintOnce() {
    Served served;
    const QString fingerprint = served.site.ask({"address"})["fingerprint"].toString();
    const Ended first = served.remote("admin.token", {"status"});
    QCOMPARE(first.status, 1);
    QVERIFY(first.err.contains(fingerprint));
    QCOMPARE(served.remote("admin.token", {"status", "--fingerprint", QString(64, '0')}).status, 1);
    served.remote("admin.token", {"status", "--ca-file", "site.crt"}).succeeded();
    QCOMPARE(served.remote("admin.token", {"status"}).status, 1);
    served.remote("admin.token", {"status", "--fingerprint", fingerprint.toUpper()}).succeeded();

    served.remote("till.token", {"submit", "-", "--wait"}, invoiceLine("1")).succeeded();
    QVERIFY(
        served.remote("till.token", {"show", "invoice", "1"}).succeeded().out.contains("posted"));
    QVERIFY(served.remote("till.token", {"status"}).err.contains("viewer role"));
    QVERIFY(served.remote("admin.token", {"apply"}).err.contains("the site's owner"));
    QCOMPARE(served.remote("admin.token", {"serve"}).status, 2);
    QVERIFY(!served.remote("daybook_secret", {"status"}).err.contains("daybook_secret"));

    served.engine->endWith(SIGTERM);
    QVERIFY(QFile::remove(served.site.folder() + "/site.key"));
    served.engine = served.site.serve({"--listen", served.url.mid(8)});
    QVERIFY(served.remote("admin.token", {"status"}).err.contains("NOT the one"));
  }

  void usersAreKeptFromTheCommandLine() {
    const NetworkSite site;
    const auto user = [&](const QStringList& words, const QByteArray& input = {}) {
      return runProgram({programFolder() + "/daybookctl",
                         QStringList{"-s", site.folder().c_str(), "user"} + words, input});
    };
    QCOMPARE(user({"add", "ann", "--role", "viewer"}, "short\n").status, 1);
    user({"add", "ann", "--role", "viewer"}, "long enough\r\n").succeeded();
    user({"change", "ann", "--role", "support"}).succeeded();
    QCOMPARE(site.call(protocol::SignIn{"ann", "long enough"}).role, Role::support);
    QVERIFY(user({"list"}).out.contains("support"));
    user({"remove", "ann"}).succeeded();
    QCOMPARE(user({"list"}).out, "There are no users.\n");
  }

  void metricsFollowTheSite() {
    const NetworkSite site;
    site.submit(sale("1") + sale("2", "Z"), protocol::WaitFor::posted);
    site.call(protocol::CancelMonitor{"sales"});
    site.submit(sale("3"));
    QCOMPARE(site.metric("daybook_transactions_posted_total"), 1);
    QCOMPARE(site.metric("daybook_day_amount"), 2.5);
    QCOMPARE(site.metric(R"(daybook_queue_depth{queue="sales"})"), 1);
    QCOMPARE(site.metric(R"(daybook_queue_stuck{queue="sales"})"), 1);
    QCOMPARE(site.metric(R"(daybook_monitor_state{queue="sales",state="stopped"})"), 1);
    QCOMPARE(site.metric(R"(daybook_business_dates{state="open"})"), 1);
    QTRY_COMPARE(site.metric(R"(daybook_alarm{kind="stuck",subject="sales"})"), 1);
    QVERIFY(site.metric("daybook_alarms_unacknowledged") >= 1);
    QCOMPARE(site.metric("daybook_request_duration_seconds_bucket"
                         R"({operation="POST /v1/transactions",le="+Inf"})"),
             2);
  }

  void outsideToolsAcceptWhatTheEngineDescribes_data() {
    QTest::addColumn<QStringList>("command");
    QTest::addColumn<QString>("path");
    QTest::newRow("metrics") << QStringList{"promtool", "check", "metrics"} << "/metrics";
    QTest::newRow("openapi") << QStringList{"openapi-spec-validator", "-"} << "/openapi.json";
  }
  void outsideToolsAcceptWhatTheEngineDescribes() {
    QFETCH(const QStringList, command);
    QFETCH(const QString, path);
    if (QStandardPaths::findExecutable(command.front()).isEmpty()) {
      QSKIP("the tool is not installed");
    }
    const NetworkSite site;
    site.submit(sale("1", "Z"));
    QTRY_VERIFY(site.metric("daybook_alarms_unacknowledged") >= 1);
    const HttpAnswer answer =
        RawHttp(site.url()).ask("GET " + path.toStdString(), site.token(Role::viewer));
    QCOMPARE(answer.status, 200);
    const Ended check = runProgram({command.front(), command.mid(1), answer.body.c_str()});
    QVERIFY2(check.status == 0, qPrintable(check.out + check.err));
  }
};
DAYBOOK_TEST(ClientsTest)

}  // namespace daybook::test

#include "clients_test.moc"
