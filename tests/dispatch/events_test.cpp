#include <QXmlStreamReader>

#include <algorithm>

#include "engine/protocol/days.h"
#include "engine/protocol/jobs.h"
#include "tests/dispatch/event_site.h"
#include "tests/support/http_server.h"

namespace daybook::test {
namespace {

using protocol::SignalEvent;

void runSql(const TestSite& site, const std::string& sql) {
  site.apply({{"job.sql", sql}});
  site.call(protocol::RunJob{"job"});
  site.drain();
}

Files shopWithJob(const std::string& more) {
  return eventShop("[program.job]\nsql = 'job.sql'\n" + more + to_file, {{"job.sql", ""}});
}

}  // namespace

class EventsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSignalArrivesWholeAndExact() {
    const TestSite site(eventShop(std::string("[event.e]") + to_file), "2026-03-02T09:00:00Z");
    const auto raised = site.call(SignalEvent{"e", "{ \"n\": 9007199254740993,\n\"p\": 19.990 }"});
    COMPARE_TEXT(deliveredData(site), "{\"n\":9007199254740993,\"p\":19.990}\n");
    VERIFY_CONTAINS(
        site.files().read("out.txt"),
        "{\"id\":\"" + raised.id + R"(","name":"e","site":"shop-1","time":"2026-03-02T09:00)");
  }

  void aBadSignalIsRefusedAndRaisesNothing() {
    const TestSite site(eventShop(
        fmt::format("[event.e]{0}[event.t]\ntable = 'item'{0}[event.'day.failed']{0}", to_file)));
    const auto error = [&](const char* name, const std::string& data) {
      return errorOf([&] { site.call(SignalEvent{name, data}); });
    };
    VERIFY_CONTAINS(error("x", ""), "not_found: there is no event");
    VERIFY_CONTAINS(error("e", "1,2"), "the data of e: not valid JSON");
    VERIFY_CONTAINS(error("e", std::string(64, '[') + std::string(64, ']')), "too_large");
    VERIFY_CONTAINS(error("e", std::string((4 << 20) + 1, '1')), "4 MiB");
    VERIFY_CONTAINS(error("t", ""), "cannot be signalled");
    VERIFY_CONTAINS(error("day.failed", ""), "cannot be signalled");
    COMPARE_TEXT(deliveredData(site), "");
  }

  void aTestEventMayBeOfAnyKindAndSaysThatItIsOne() {
    const TestSite site(eventShop(std::string("[event.e]\ntable = 'item'") + to_file));
    site.call(protocol::SendTestEvent{"e", "[7]"});
    site.drain();
    VERIFY_CONTAINS(site.files().read("out.txt"), R"("test":true,"data":[7]})");
  }

  void anEventExistsOnlyIfItsCauseWasCommitted() {
    Files files = eventShop(std::string("[event.e]") + to_file);
    files["post.sql"] = "SELECT signal('e', json_quote($key));" + files["post.sql"];
    const TestSite site(files);
    site.submit(sale("1") + sale("short", "A", 500) + sale("2") + sale("unknown", "Z") + sale("3"));
    site.submit(sale("1"));
    VERIFY_CONTAINS(errorOf([&] { site.submit(sale("4") + sale("1", "B")); }), "conflict");
    COMPARE_TEXT(deliveredData(site), "\"1\"\n\"2\"\n\"3\"\n");
    QCOMPARE(site.call(protocol::ListEvents{}).events.at(0).raised, 3);
    COMPARE_TEXT(site.problems(), "");
  }

  void aScriptSignalsWithoutChangingAnythingAndIsStuckIfTheNameIsWrong() {
    const TestSite site(shopWithJob("[event.e]"));
    runSql(site, "SELECT signal('e')");
    runSql(site, "SELECT signal('e', 1), signal('f', 2)");
    COMPARE_TEXT(deliveredData(site), "{}\n");
    VERIFY_CONTAINS(site.call(protocol::ListStuck{}).at(0).why, "signal(): there is no event");
  }

  void aTableEventHasWholeRecordsWithMoneyAsText() {
    const TestSite site(eventShop(std::string("[event.e]\ntable = 'item'") + to_file));
    site.submit(sale("1") + sale("nothing", "A", 0) + sale("short", "B", 500));
    COMPARE_TEXT(deliveredData(site), R"({"changes":[{"operation":"alter","key":"A",)"
                                      R"("before":{"code":"A","on_hand":100,"sales":"0.00"},)"
                                      R"("after":{"code":"A","on_hand":99,"sales":"2.50"}}]})"
                                      "\n");
  }

  void fieldsPassAddsDeletesAndTheirOwnChanges() {
    const TestSite site(shopWithJob("[event.e]\ntable = 'item'\nfields = ['sales']"));
    runSql(site, "UPDATE item SET on_hand = 1");
    COMPARE_TEXT(deliveredData(site), "");
    runSql(site, "DELETE FROM item WHERE code = 'B'; UPDATE item SET sales = 5");
    VERIFY_CONTAINS(deliveredData(site), R"("after":null},{"operation":"alter","key":"A")");
  }

  void aSubfileHasAllRecordsThatShareTheKeyAndGetsAnIndex() {
    const TestSite site(
        shopWithJob("[event.e]\ntable = 'item'\ncollect = 'subfile'\nsubfile_key = ['on_hand']"));
    runSql(site,
           "INSERT INTO item VALUES ('C', 100, 0); UPDATE item SET on_hand = 7 WHERE code = 'A'");
    COMPARE_TEXT(deliveredData(site),
                 R"({"key":100,"records":[{"code":"B","on_hand":100,"sales":"0.00"},)"
                 R"({"code":"C","on_hand":100,"sales":"0.00"}]})"
                 "\n"
                 R"({"key":7,"records":[{"code":"A","on_hand":7,"sales":"0.00"}]})"
                 "\n");
    const std::string indexes = "SELECT count(*) FROM sqlite_schema WHERE name LIKE '%subfile%'";
    COMPARE_TEXT(site.sql(indexes), "1");
    site.apply(eventShop(""));
    COMPARE_TEXT(site.sql(indexes), "0");
  }

  void aFolderIsWatchedEvenWhileTheEngineIsDown() {
    TestSite site(eventShop(std::string("[event.e]\nfolder = 'outbox'") + to_file,
                            {{"outbox/old", "1"}, {"outbox/same", "1"}}));
    site.files().write("outbox/.part", "1");
    std::filesystem::rename(site.folder() / "outbox/.part", site.folder() / "outbox/a");
    const std::string created = "{\"path\":\"outbox/a\",\"change\":\"created\"}\n";
    QTRY_COMPARE(deliveredData(site), created);
    site.stop();
    site.files().write("outbox/a", "22");
    site.files().write("outbox/b\xff", "1");
    std::filesystem::remove(site.folder() / "outbox/old");
    site.start();
    site.drain();
    site.restart();
    COMPARE_TEXT(deliveredData(site), created +
                                          "{\"path\":\"outbox/old\",\"change\":\"removed\"}\n"
                                          "{\"path\":\"outbox/a\",\"change\":\"changed\"}\n"
                                          "{\"path\":\"outbox/b\uFFFD\",\"change\":\"created\"}\n");
  }

  void xmlIsOneWellFormedLineWhateverTheData() {
    const TestSite site(eventShop("[event.e]\nadapters = [{ program = 'out', format = 'xml' }]"));
    site.call(SignalEvent{"e", R"({"a b\"":"<&\n\u0001","n":[1.10,null,true],"o":{}})"});
    site.drain();
    const std::string xml = site.files().read("out.txt");
    VERIFY_CONTAINS(xml,
                    "<data><member name=\"a b&#34;\">&#60;&#38;&#10;\uFFFD</member><n><item>"
                    "1.10</item><item null=\"true\"></item><item>true</item></n><o></o></data>"
                    "</event>\n");
    QXmlStreamReader reader(QByteArray::fromStdString(xml));
    while (!reader.atEnd()) {
      reader.readNext();
    }
    QVERIFY(!reader.hasError());
  }

  void oneAdaptersFailureDoesNotRepeatAnothersDelivery() {
    const HttpServer server({{503}, {503}, {200}});
    const TestSite site(eventShop(
        fmt::format("[program.hook]\nurl = '{}'\nbackoff = '1ms'\nattempts = 2\n[event.e]\n"
                    "adapters = [{{ program = 'hook', format = 'xml' }}, {{ program = 'out' }}]",
                    server.url())));
    const std::string id = site.call(SignalEvent{"e", "1"}).id;
    site.drain();
    const protocol::ItemInfo stuck = site.call(protocol::ListStuck{}).at(0);
    COMPARE_TEXT(stuck.kind, "event");
    QCOMPARE(stuck.class_, StuckClass::exhausted);
    site.call(protocol::RetryStuck{{stuck.id}});
    COMPARE_TEXT(deliveredData(site), "1\n");
    QCOMPARE(server.requests().size(), 3U);
    VERIFY_CONTAINS(server.requests().back().body, "<id>" + id + "</id>");
    COMPARE_TEXT(server.requests().back().headers.at("content-type"), "application/xml");
  }

  void eventsThatCauseEventsStop() {
    const TestSite site(eventShop(
        "[program.again]\nsql = 'again.sql'\n[event.e]\ntable = 'item'\nqueue = 'IN.ORDER'\n"
        "adapters = [{ program = 'again' }]",
        {{"again.sql",
          "UPDATE item SET on_hand = on_hand - 1 "
          "WHERE code = json_extract($data, '$.changes[0].key')"}}));
    site.submit(sale("1"));
    site.drain();
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "91 100");
    VERIFY_CONTAINS(site.call(protocol::ListStuck{}).at(0).why, "looks like a loop");
    site.call(protocol::RetryStuck{stuckIds(site)});
    site.drain();
    COMPARE_TEXT(site.sql("SELECT on_hand FROM item"), "90 100");
    QCOMPARE(stuckIds(site).size(), 1U);
  }

  void aDeliveryWhoseAdapterHasGoneIsStuckUntilItIsBack() {
    const Files files = eventShop(std::string("[event.e]") + to_file);
    const TestSite site(files);
    site.call(protocol::CancelMonitor{usual_queue});
    site.call(SignalEvent{"e", "1"});
    site.apply(eventShop(""));
    site.call(protocol::InitiateMonitor{usual_queue});
    site.drain();
    VERIFY_CONTAINS(site.call(protocol::ListStuck{}).at(0).why, "no longer has an adapter");
    site.apply(files);
    site.call(protocol::RetryStuck{stuckIds(site)});
    COMPARE_TEXT(deliveredData(site), "1\n");
  }

  void anAlarmReachesAWebhook() {
    const HttpServer pager(std::vector<HttpAnswer>(1));
    const TestSite site(eventShop(fmt::format(
        "[program.pager]\nurl = '{}'\n[event.'alarm.raised']\nadapters = [{{ program = 'pager' }}]",
        pager.url("/page"))));
    site.submit(sale("1", "Z"));
    const auto tells_of_stuck_work = [](const HttpRequest& request) {
      return request.body.find(R"("kind":"stuck")") != std::string::npos;
    };
    QTRY_VERIFY(std::ranges::any_of(pager.requests(), tells_of_stuck_work));
  }

  void theEndOfADayIsASignal() {
    const TestSite site(eventShop(std::string("[event.'day.complete']") + to_file));
    site.call(protocol::EndDay{Date::parse("2026-03-02")});
    QTRY_VERIFY(deliveredData(site).starts_with(R"({"date":"2026-03-02","forced":false,"seal":")"));
  }
};

DAYBOOK_TEST(EventsTest)

}  // namespace daybook::test

#include "events_test.moc"
