#include <QDateTime>
#include <QScopeGuard>

#include "engine/programs/call_limits.h"
#include "tests/programs/program_site.h"
#include "tests/support/http_server.h"

namespace daybook::test {

class HttpTest : public QObject {
  Q_OBJECT

  using Answers = std::vector<HttpAnswer>;
  using Manner = HttpAnswer::Manner;

  static ProgramDefinition posting(const HttpServer& server) {
    return {.kind = ProgramKind::http, .url = server.url("/hook?shop=1")};
  }

  static CallResult resultOf(const HttpAnswer& answer, Call call = order("key")) {
    const HttpServer server(Answers{answer});
    return ProgramSite(posting(server)).call(std::move(call));
  }

 private Q_SLOTS:
  void initTestCase() {
    for (const char* name : {"http_proxy", "https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY",
                             "no_proxy", "NO_PROXY"}) {
      qunsetenv(name);
    }
  }

  void postsTheInputAndGivesTheAnswer() {
    const HttpServer server(Answers{{.status = 202, .body = R"({"ref":1})"}});
    ProgramSite site(posting(server));
    const Call call{.param1 = "536365",
                    .param2 = "sale",
                    .input = "<a>" + std::string(2 * limits::mebibyte, 'x') + "</a>",
                    .content_type = "application/xml",
                    .idempotency_key = "shop-1/42",
                    .wants_result = true};
    const CallResult result = site.call(call);
    QCOMPARE(result.ending, Ending::succeeded);
    QCOMPARE(result.code, 202);
    QCOMPARE(result.result, R"({"ref":1})");
    QCOMPARE(result.output, result.result);

    const HttpRequest request = server.requests().at(0);
    QCOMPARE(request.method, "POST");
    QCOMPARE(request.target, "/hook?shop=1");
    QVERIFY(request.body == call.input);
    QCOMPARE(request.headers.at("content-type"), "application/xml");
    QCOMPARE(request.headers.at("idempotency-key"), "shop-1/42");
    QCOMPARE(request.headers.at("daybook-param1"), "536365");
    QCOMPARE(request.headers.at("daybook-param2"), "sale");
    QVERIFY(!request.headers.contains("authorization") && !request.headers.contains("expect"));
  }

  void keepsUsersTextWithinItsHeader() {
    const HttpServer server(Answers(1));
    ProgramSite(posting(server)).call({.idempotency_key = "é 5%\r\nX: y"});
    QCOMPARE(server.requests().at(0).headers.at("idempotency-key"), "%C3%A9%205%25%0D%0AX:%20y");
  }

  void judgesByTheStatus() {
    using enum Ending;
    const std::map<int, Ending> endings{
        {200, succeeded}, {204, succeeded}, {400, refused}, {404, refused}, {429, passing},
        {500, unknown},   {501, refused},   {502, unknown}, {503, passing}, {504, unknown}};
    for (const auto& [status, ending] : endings) {
      const CallResult result = resultOf({.status = status});
      QCOMPARE(result.ending, ending);
      QCOMPARE(result.code, status);
      QVERIFY(!result.retry_after);
    }
    QCOMPARE(resultOf({.status = 422, .body = "no such\r\n  item\n"}).message,
             "HTTP 422: no such item");
  }

  void followsNoRedirection() {
    const HttpServer server(Answers{{.status = 307, .headers = {{"Location", "/other"}}}});
    QCOMPARE(ProgramSite(posting(server)).call({}).ending, Ending::refused);
    QCOMPARE(server.requests().size(), 1U);
  }

  void readsRetryAfter() {
    const auto after = [](const std::string& value) {
      return resultOf({.status = 429, .headers = {{"Retry-After", value}}})
          .retry_after.value_or(Duration::zero());
    };
    using namespace std::chrono_literals;
    QCOMPARE(after("7"), 7s);
    QCOMPARE(after("99999999999999999"), 24h);
    QCOMPARE(after("soon"), 0s);
    QCOMPARE(after("Wed, 01 Dec 2010 08:26:00 GMT"), 0s);
    const QDateTime due = QDateTime::currentDateTimeUtc().addSecs(3600);
    const Duration wait = after(due.toString("ddd, dd MMM yyyy HH:mm:ss 'GMT'").toStdString());
    QVERIFY(wait > 55min && wait <= 60min);
  }

  void doesNotKnowAfterSilenceOrADrop() {
    const CallResult silent = resultOf({.manner = Manner::silence}, {.timeout = Duration(500)});
    QCOMPARE(silent.ending, Ending::unknown);
    QCOMPARE(silent.message, "the request timed out after 500 ms");
    QCOMPARE(resultOf({.manner = Manner::drop}).ending, Ending::unknown);
    QCOMPARE(resultOf({.body = "{}", .manner = Manner::half_body}).ending, Ending::unknown);
  }

  void neverSendsARequestTwice() {
    const HttpServer server(Answers{{}, {.manner = Manner::drop}, {}});
    const auto results = ProgramSite(posting(server)).run(orders({"a", "b", "c"}));
    QCOMPARE(results.size(), 2U);
    QCOMPARE(results[1].ending, Ending::unknown);
    QCOMPARE(server.requests().size(), 2U);
  }

  void keepsItsConnectionIfIdempotent() {
    const HttpServer server(Answers(1));
    ProgramDefinition program = posting(server);
    program.idempotent = true;
    QCOMPARE(ProgramSite(program).run(std::vector(50, order("a"))).size(), 50U);
    QCOMPARE(server.requests().back().connection, 1);
  }

  void triesLaterIfThereIsNoConnection() {
    HttpServer server(Answers(1));
    server.stopListening();
    const CallResult result = ProgramSite(posting(server)).call({});
    QCOMPARE(result.ending, Ending::passing);
    VERIFY_CONTAINS(result.message, "no connection");
  }

  void oneSilentRunHoldsUpNoOtherAndCanBeStopped() {
    const HttpServer server(Answers{{.manner = Manner::silence}, {}});
    ProgramSite site(posting(server));
    Running silent = site.start(orders({"a", "never"}));
    QTRY_COMPARE(server.requests().size(), 1U);
    QCOMPARE(site.call({}).ending, Ending::succeeded);
    silent.stop();
    const auto results = silent.results();
    QCOMPARE(results.size(), 1U);
    QCOMPARE(results[0].ending, Ending::unknown);
    QCOMPARE(server.requests().size(), 2U);
  }

  void endsWithTheEngine() {
    const HttpServer server(Answers{{.manner = Manner::silence}});
    ProgramSite site(posting(server));
    Running silent = site.start({order("a")});
    QTRY_COMPARE(server.requests().size(), 1U);
    site.close();
    silent.stop();
    QVERIFY_THROWS_EXCEPTION(std::future_error, silent.results());
  }

  void capsWhatItKeeps() {
    const HttpAnswer large{.body = std::string(limits::result_bytes + 1, 'x')};
    const CallResult unwanted = resultOf(large, {});
    QCOMPARE(unwanted.ending, Ending::succeeded);
    QCOMPARE(unwanted.output.size(), limits::output_bytes);
    VERIFY_CONTAINS(resultOf(large).message, "4 MiB");
  }

  void sendsItsSecretAndShowsItNowhere() {
    const HttpServer server([](const HttpRequest& request) {
      return HttpAnswer{.status = 401, .body = "bad " + request.headers.at("authorization")};
    });
    ProgramDefinition program = posting(server);
    program.secret_file = "shop.secret";
    ProgramSite site(program);
    VERIFY_CONTAINS(site.call({}).message, "shop.secret");
    for (const char* bad : {"", "\n", "s3same\nX: y", "Bearer s3same"}) {
      site.write("shop.secret", bad);
      const CallResult result = site.call({});
      QCOMPARE(result.ending, Ending::cannot_start);
      QVERIFY(result.message.find("s3same") == std::string::npos);
    }
    for (const char* saved : {"s3same", "s3same\n", "\uFEFFs3same\r\n"}) {
      site.write("shop.secret", saved);
      const CallResult result = site.call({});
      QCOMPARE(server.requests().back().headers.at("authorization"), "Bearer s3same");
      QCOMPARE(result.message, "HTTP 401: bad Bearer [secret]");
      QCOMPARE(result.output, "bad Bearer [secret]");
    }
    QCOMPARE(server.requests().size(), 3U);
  }

  void trustsOnlyACertificateThatItCanCheck() {
    ProgramSite site;
    const HttpServer server([](const HttpRequest&) { return HttpAnswer{}; },
                            site.folder() / "ca.pem");
    ProgramDefinition program = posting(server);
    site.define(program);
    const CallResult untrusted = site.call({});
    QCOMPARE(untrusted.ending, Ending::passing);
    VERIFY_CONTAINS(untrusted.message, "certificate");

    program.ca_file = "missing.pem";
    site.define(program);
    QCOMPARE(site.call({}).ending, Ending::cannot_start);
    QVERIFY(server.requests().empty());

    program.ca_file = "ca.pem";
    site.define(program);
    QCOMPARE(site.call({}).ending, Ending::succeeded);
  }

  void speaksOnlyHttp() {
    ProgramSite site;
    site.write("notes", "private");
    site.define(
        {.kind = ProgramKind::http,
         .url = "file://" + site.folder().parent_path().string() + "/caf%C3%A9%20no.%201/notes"});
    const CallResult result = site.call({});
    QCOMPARE(result.ending, Ending::cannot_start);
    QCOMPARE(result.output, "");
  }

  void obeysTheProxyVariables() {
    const HttpServer server(Answers(1));
    const HttpServer proxy(Answers(1));
    const auto restore = qScopeGuard([this] { initTestCase(); });
    qputenv("http_proxy", proxy.url().c_str());
    ProgramSite(posting(server)).call({});
    QCOMPARE(proxy.requests().at(0).target, posting(server).url);
    qputenv("no_proxy", "127.0.0.1");
    ProgramSite(posting(server)).call({});
    QCOMPARE(proxy.requests().size(), 1U);
    QCOMPARE(server.requests().size(), 1U);
  }
};
DAYBOOK_TEST(HttpTest)

}  // namespace daybook::test

#include "http_test.moc"
