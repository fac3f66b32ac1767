#include "engine/protocol/monitors.h"
#include "engine/values/limits.h"
#include "tests/api/network_site.h"

namespace daybook::test {

class RequestsTest : public QObject {
  Q_OBJECT

  static constexpr std::string_view submit = "POST /v1/transactions";

 private Q_SLOTS:
  void eachRefusalHasItsStatusAndTheConnectionGoesOn() {
    const NetworkSite site;
    const std::string till = site.token(Role::sender);
    RawHttp http(site.url());
    QCOMPARE(http.ask("GET /healthz").status, 200);
    const HttpAnswer anonymous = http.ask(submit, "", sale("1"));
    QCOMPARE(anonymous.status, 401);
    VERIFY_CONTAINS(anonymous.head, "WWW-Authenticate: Bearer");
    QCOMPARE(http.ask("GET /nowhere").status, 401);
    QCOMPARE(http.ask("GET /v1/status", till).status, 403);
    const HttpAnswer lost = http.ask("GET /nowhere?token=" + till, till);
    QCOMPARE(lost.status, 404);
    QVERIFY(lost.body.find(till) == std::string::npos);
    QCOMPARE(http.ask("GET /v1/transactions/sale/%zz", till).status, 400);
    QCOMPARE(http.ask(submit, till, sale("1")).status, 200);
    VERIFY_CONTAINS(http.ask(submit, till, sale("1")).body, R"("duplicates":1)");
    QCOMPARE(http.ask(submit, till, sale("2") + sale("1", "B")).status, 409);
    QCOMPARE(http.ask(submit, till, sale("2") + sale("3", "A", 1, "2.501")).status, 422);
    QCOMPARE(site.status().totals.accepted, 1);
  }

  void whatIsTooLargeOrMalformedIsRefusedFromItsHead() {
    const NetworkSite site;
    const std::string till = site.token(Role::sender);
    const auto answer_to = [&](const std::string& bytes) {
      RawHttp http(site.url());
      http.send(bytes);
      const HttpAnswer answer = http.read();
      return fmt::format("{} then {}: {}", answer.status, http.read().status, answer.body);
    };
    const std::string body = answer_to(httpHead(submit, till, limits::body_bytes + 1));
    VERIFY_CONTAINS(body, "413 then 0");
    VERIFY_CONTAINS(body, "64 MiB");
    VERIFY_CONTAINS(answer_to(httpHead(submit, till, 0, "X: " + std::string(20'000, 'x') + "\r\n")),
                    "413 then 0");
    VERIFY_CONTAINS(answer_to(httpHead("POST /v1/sessions", "", limits::mebibyte)), "16 KiB");
    VERIFY_CONTAINS(answer_to("hello there\r\n\r\n"), "400 then 0");
  }

  void pipelinedRequestsAreAnsweredInOrder() {
    const NetworkSite site;
    const std::string till = site.token(Role::sender);
    std::string all;
    for (int number = 0; number < 200; ++number) {
      const std::string key = std::to_string(number);
      all += httpHead(submit, till, sale(key).size()) + sale(key) +
             httpHead("GET /v1/transactions/sale/" + key, till, 0);
    }
    RawHttp http(site.url());
    http.send(all);
    for (int number = 0; number < 200; ++number) {
      VERIFY_CONTAINS(http.read().body, R"("accepted":1)");
      VERIFY_CONTAINS(http.read().body, fmt::format(R"("key":"{}")", number));
    }
  }

  void aBodyMayComeInChunksAndByteByByte() {
    const NetworkSite site;
    std::string request =
        fmt::format("{} HTTP/1.1\r\nauthorization: bearer {}\r\nTransfer-Encoding: chunked\r\n\r\n",
                    submit, site.token(Role::sender));
    for (const std::string& chunk : {sale("1").substr(0, 9), sale("1").substr(9), std::string()}) {
      request += fmt::format("{:x}\r\n{}\r\n", chunk.size(), chunk);
    }
    RawHttp http(site.url());
    for (const char byte : request) {
      http.send({&byte, 1});
    }
    VERIFY_CONTAINS(http.read().body, R"("accepted":1)");
    http.send(request);
    VERIFY_CONTAINS(http.read().body, R"("duplicates":1)");
  }

  void continueIsSaidOnlyToThoseAdmittedAndRevokingStopsThemStill() {
    const NetworkSite site;
    const std::string till = site.token(Role::sender);
    const std::string head = httpHead(submit, till, sale("1").size(), "Expect: 100-continue\r\n");
    RawHttp http(site.url());
    http.send(head);
    QCOMPARE(http.read().status, 100);
    http.send(sale("1"));
    QCOMPARE(http.read().status, 200);

    http.send(head);
    QCOMPARE(http.read().status, 100);
    site.call(protocol::RevokeToken{"sender"});
    http.send(sale("2"));
    QCOMPARE(http.read().status, 401);
    http.send(head);
    QCOMPARE(http.read().status, 401);
    QCOMPARE(site.status().totals.accepted, 1);
  }

  void aSenderSeesOnlyItsOwnResults() {
    const NetworkSite site;
    Client one(site.endpoint(site.token(Role::sender, "till-1")));
    Client other(site.endpoint(site.token(Role::sender, "till-2")));
    one.call(protocol::Submit{protocol::WaitFor::posted, sale("posted") + sale("stuck", "Z")});
    for (const std::string key : {"posted", "stuck"}) {
      COMPARE_TEXT(one.call(protocol::ShowTransaction{"sale", key}).sender, "till-1");
      VERIFY_CONTAINS(errorOf([&] {
                        other.call(protocol::ShowTransaction{"sale", key});
                      }),
                      "not_found");
    }
  }

  void applyMovesTheAddressAndRefusesOneInUse() {
    const NetworkSite site;
    const NetworkSite neighbour;
    const std::string first = site.url();
    const auto listen = [&](const std::string& address) {
      site.apply(Shop{.more = "[api]\nlisten = \"" + address + '"'}.files());
    };
    VERIFY_CONTAINS(errorOf([&] { listen(SiteUrl::parse(neighbour.url()).authority()); }),
                    "cannot listen on");
    VERIFY_CONTAINS(errorOf([&] { listen("shop:99999"); }), "api.listen");
    QCOMPARE(RawHttp(first).ask("GET /healthz").status, 200);
    const std::string same_port = "localhost:" + SiteUrl::parse(first).port;
    listen(same_port);
    QCOMPARE(RawHttp(first).ask("GET /healthz").status, 200);
    VERIFY_CONTAINS(errorOf([&] {
                      neighbour.apply(Shop{.more = "[api]\nlisten = \"" + same_port + '"'}.files());
                    }),
                    "cannot listen on");
    listen("localhost:0");
    QCOMPARE(RawHttp(site.url()).ask("GET /healthz").status, 200);
    VERIFY_CONTAINS(errorOf([&] { RawHttp(first).read(); }), "refused");
    const std::string second = site.url();
    site.apply(Shop().files());
    VERIFY_CONTAINS(errorOf([&] { RawHttp(second).read(); }), "refused");
  }

  void silentSlowAndIdleConnectionsAreCutOff() {
    const NetworkSite site("request_timeout = \"300ms\"\nidle_timeout = \"600ms\"");
    const std::string till = site.token(Role::sender);
    RawHttp silent(site.url());
    RawHttp half_a_head(site.url());
    half_a_head.send("POST /v1/trans");
    RawHttp stalled(site.url());
    stalled.send(httpHead(submit, till, limits::body_bytes) + std::string(limits::mebibyte, ' '));
    RawHttp idle(site.url());
    QCOMPARE(idle.ask(submit, till, sale("1")).status, 200);
    Client client(site.endpoint(till));
    client.call(protocol::Submit{.body = sale("2")});

    const RawHttp trickling(site.url());
    trickling.send(httpHead(submit, till, 100'000));
    QTRY_VERIFY(!trickling.send(" "));
    for (RawHttp* http : {&silent, &half_a_head, &stalled, &idle}) {
      QCOMPARE(http->read().status, 0);
    }
    QTRY_COMPARE(site.metric("daybook_connections_cut_off_total"), 6);
    QTRY_COMPARE(site.metric("daybook_request_memory_bytes"), 0);
    QCOMPARE(client.call(protocol::Submit{.body = sale("3")}).accepted, 1);
  }

  void aRequestThatWaitsForItsAnswerIsNotCutOff() {
    const NetworkSite site("request_timeout = \"100ms\"\nidle_timeout = \"100ms\"");
    const std::string till = site.token(Role::sender);
    site.apply(Shop{.program = R"(run = ["sh", "-c", "sleep 1"])",
                    .more = "[api]\nlisten = \"127.0.0.1:0\"\nrequest_timeout = \"200ms\"\n"
                            "idle_timeout = \"200ms\""}
                   .files());
    VERIFY_CONTAINS(
        RawHttp(site.url()).ask("POST /v1/transactions?wait=posted", till, sale("1")).body,
        R"("posted":1)");
  }

  void largeBodiesShareOneBudgetAndSmallOnesStillPass() {
    const NetworkSite site;
    const std::string till = site.token(Role::sender);
    const std::string most(60 * limits::mebibyte, ' ');
    std::vector<RawHttp> holders;
    for (int count = 0; count < 2; ++count) {
      holders.emplace_back(site.url()).send(httpHead(submit, till, limits::body_bytes) + most);
    }
    QTRY_COMPARE(site.metric("daybook_request_memory_bytes"), 120 * limits::mebibyte);
    RawHttp third(site.url());
    third.send(httpHead(submit, till, 10 * limits::mebibyte));
    const HttpAnswer refusal = third.read();
    QCOMPARE(refusal.status, 503);
    VERIFY_CONTAINS(refusal.head, "Retry-After: 1");
    QCOMPARE(RawHttp(site.url()).ask(submit, till, sale("1")).status, 200);

    holders.clear();
    QTRY_COMPARE(site.metric("daybook_request_memory_bytes"), 0);
    QCOMPARE(RawHttp(site.url()).ask(submit, till, sale("2") + most.substr(50 << 20)).status, 200);
  }

  void strangersCannotTakeThePlacesOfCallers() {
    const NetworkSite site("request_timeout = \"1m\"");
    const std::string till = site.token(Role::sender);
    const std::string url = site.url();
    RawHttp known(url);
    QCOMPARE(known.ask(submit, till, sale("1")).status, 200);
    std::vector<RawHttp> strangers;
    while (strangers.size() < limits::connections + 100) {
      strangers.emplace_back(url);
    }
    QCOMPARE(RawHttp(url).ask(submit, till, sale("2")).status, 200);
    QCOMPARE(known.ask(submit, till, sale("3")).status, 200);
    QCOMPARE(strangers.front().read().status, 0);
    QVERIFY(site.metric(R"(daybook_connections{caller="stranger"})") <= limits::connections);
  }

  void oneConnectionTooManyIsToldSoAndTheOwnerStillGetsIn() {
    const NetworkSite site;
    const std::string viewer = site.token(Role::viewer);
    const std::string url = site.url();
    std::vector<RawHttp> callers;
    while (callers.size() < limits::connections) {
      QCOMPARE(callers.emplace_back(url).ask("GET /v1/status", viewer).status, 200);
    }
    const HttpAnswer refusal = RawHttp(url).ask("GET /v1/status", viewer);
    QCOMPARE(refusal.status, 503);
    VERIFY_CONTAINS(refusal.body, "1,024 connections");
    COMPARE_TEXT(Client(site.folder()).call(protocol::GetStatus{}).site, "shop-1");
    callers.pop_back();
    QTRY_COMPARE(RawHttp(url).ask("GET /v1/status", viewer).status, 200);
  }

  void oneTokenCannotKeepTheOthersOut() {
    const NetworkSite site;
    const std::string leaking = site.token(Role::viewer, "leaking");
    const std::string steady = site.token(Role::viewer, "steady");
    const std::string till = site.token(Role::sender);
    const std::string url = site.url();
    RawHttp oldest(url);
    QCOMPARE(oldest.ask("GET /v1/status", steady).status, 200);
    std::vector<RawHttp> leaked;
    while (leaked.size() < limits::connections - 1) {
      QCOMPARE(leaked.emplace_back(url).ask("GET /v1/status", leaking).status, 200);
    }
    RawHttp newcomer(url);
    QCOMPARE(newcomer.ask(submit, till, sale("1")).status, 200);
    QCOMPARE(leaked.front().read().status, 0);
    QCOMPARE(oldest.ask("GET /v1/status", steady).status, 200);
    QCOMPARE(RawHttp(url).ask("GET /v1/status", leaking).status, 503);
  }
};
DAYBOOK_TEST(RequestsTest)

}  // namespace daybook::test

#include "requests_test.moc"
