#include <csignal>
#include <set>

#include "tests/dispatch/event_site.h"
#include "tests/support/command_site.h"
#include "tests/support/http_server.h"

namespace daybook::test {

class KilledDispatchTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void anOrderedQueueKeepsItsOrderThroughKills() {
    constexpr int count = 400;
    std::atomic<int> calls = 0;
    const HttpServer server([&](const HttpRequest& /*request*/) {
      return HttpAnswer{.manner = ++calls % 100 == 0 && calls <= 300 ? HttpAnswer::Manner::silence
                                                                     : HttpAnswer::Manner::whole};
    });
    const CommandSite site;
    for (const auto& [name, text] :
         eventShop(fmt::format("[program.hook]\nurl = '{}'\n[event.e]\nqueue = 'IN.ORDER'\n"
                               "adapters = [{{ program = 'hook' }}]",
                               server.url()),
                   {{"post.sql", "SELECT signal('e', $key)"}})) {
      site.write(QString::fromStdString(name), QByteArray::fromStdString(text));
    }
    site.ask({"apply"});
    QVERIFY(site.ask({"event", "signal", "e", "0"})["id"].toString().startsWith("shop-1-"));
    std::string sales;
    for (int key = 1; key < count; ++key) {
      sales += sale(std::to_string(key));
    }
    site.ask({"submit", "-"}, QByteArray::fromStdString(sales));
    for (const int silent_call : {100, 200, 300}) {
      const auto engine = site.serve();
      QTRY_COMPARE_WITH_TIMEOUT(calls.load(), silent_call, 30'000);
      engine->endWith(SIGKILL);
    }
    site.ask({"drain"});

    // A run that was cut short is made again from its start, with the same ids.
    std::set<std::string> ids;
    int next = 0;
    for (const HttpRequest& request : server.requests()) {
      if (ids.emplace(idOfEvent(request.body)).second) {
        COMPARE_TEXT(dataOfEvent(request.body), std::to_string(next++));
      }
    }
    QCOMPARE(next, count);
    QCOMPARE(site.ask({"event", "list"})["events"][0]["delivered"].toInt(), count);
  }
};

DAYBOOK_TEST(KilledDispatchTest)

}  // namespace daybook::test

#include "killed_dispatch_test.moc"
