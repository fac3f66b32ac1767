#include <condition_variable>

#include "tests/dispatch/event_site.h"
#include "tests/support/http_server.h"

namespace daybook::test {
namespace {

using protocol::SignalEvent;

// A server that answers nobody until it is told to, and counts those who wait.
class SlowServer {
 public:
  ~SlowServer() { open(); }
  void open() {
    const std::scoped_lock lock(mutex_);
    open_ = true;
    opened_.notify_all();
  }
  std::string program() const { return fmt::format("[program.hook]\nurl = '{}'\n", server_.url()); }

  std::atomic<int> waiting = 0;
  std::atomic<int> most_at_once = 0;

 private:
  std::mutex mutex_;
  std::condition_variable opened_;
  bool open_ = false;
  HttpServer server_{[this](const HttpRequest& /*request*/) {
    std::unique_lock lock(mutex_);
    most_at_once = std::max<int>(most_at_once, ++waiting);
    opened_.wait_for(lock, std::chrono::seconds(20), [this] { return open_; });
    --waiting;
    return HttpAnswer();
  }};
};

std::string hookedEvent(std::string_view queue) {
  return fmt::format("[event.e]\nqueue = '{}'\nadapters = [{{ program = 'hook' }}]\n", queue);
}

void signalNumbers(const TestSite& site, int count) {
  for (int each = 1; each <= count; ++each) {
    site.call(SignalEvent{"e", std::to_string(each)});
  }
}

}  // namespace

class QueueTypesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aQueueIsUnorderedOrderedOrRemoteByItsNameAndDefinition() {
    const TestSite site(eventShop("[dispatch.'IBEV.UNORDERED']"));
    std::string kinds;
    for (const auto& queue : site.call(protocol::ListEvents{}).queues) {
      kinds += fmt::format("{}:{} ", queue.name, nameOf(queue.kind));
    }
    COMPARE_TEXT(kinds,
                 "IBEV.UNORDERED.MINE:unordered IN.ORDER:ordered AWAY:remote "
                 "IBEV.UNORDERED:ordered IBEV.UNORDERED.DISPATCH.QUEUE:unordered ");
  }

  void everySiteHasTheDefaultQueueWithOneWorker() {
    const TestSite site;
    QCOMPARE(site.queue(usual_queue).workers, 1);
    QCOMPARE(site.queue(usual_queue).order, Order::unordered);
  }

  void anEventUsesTheDefaultQueueIfItNamesNoneOrNamesThat() {
    const TestSite site(
        eventShop(fmt::format("[event.a]{0}[event.b]\nqueue = '{1}'{0}", to_file, usual_queue)));
    COMPARE_TEXT(site.call(SignalEvent{"a", "1"}).queue, usual_queue);
    COMPARE_TEXT(site.call(SignalEvent{"b", "2"}).queue, usual_queue);
    COMPARE_TEXT(deliveredData(site), "1\n2\n");
  }

  void anUnorderedQueueMakesWorkersUpToAMaximumThatChangesLive() {
    SlowServer server;
    const std::string queue = "IBEV.UNORDERED.MINE";
    const TestSite site(eventShop(server.program() + hookedEvent(queue)));
    QCOMPARE(site.queue(queue).busy_workers, 0);
    signalNumbers(site, 200);
    QTRY_COMPARE(server.waiting.load(), 1);
    QCOMPARE(site.queue(queue).busy_workers, 1);
    site.call(protocol::SetWorkers{queue, 5});
    QTRY_COMPARE(server.waiting.load(), 5);
    server.open();
    site.drain();
    QCOMPARE(server.most_at_once.load(), 5);
    QCOMPARE(site.queue(queue).busy_workers, 0);
    QCOMPARE(site.call(protocol::ListEvents{}).events.at(0).delivered, 200);
  }

  void anUnorderedQueueLetsAnEventPassAnother() {
    const HttpServer server({{503}, {200}});
    const TestSite site(
        eventShop(fmt::format("[program.hook]\nurl = '{}'\nbackoff = '1h'\n", server.url()) +
                  hookedEvent("IBEV.UNORDERED.MINE")));
    signalNumbers(site, 2);
    QTRY_COMPARE(site.call(protocol::ListDeliveries{}).size(), 1U);
    COMPARE_TEXT(site.call(protocol::ListDeliveries{}).at(0).data, "2");
  }

  void anOrderedQueueHasExactlyOneWorker() {
    const TestSite site(eventShop(""));
    VERIFY_CONTAINS(errorOf([&] { site.call(protocol::SetWorkers{"IN.ORDER", 2}); }), "one worker");
    VERIFY_CONTAINS(errorOf([&] { site.apply(eventShop("[dispatch.X]\nworkers = 2")); }),
                    "dispatch.X.workers: an ordered queue has one worker");
  }

  void anOrderedQueueKeepsItsOrderThroughRetriesAndAStuckItem() {
    std::vector<HttpAnswer> answers(10);
    answers.insert(answers.end(), {{503}, {503}, {200}, {422}, {200}});
    const HttpServer server(answers);
    TestSite site(
        eventShop(fmt::format("[program.hook]\nurl = '{}'\nbackoff = '1ms'\n", server.url()) +
                  hookedEvent("IN.ORDER")));
    site.call(protocol::CancelMonitor{"IN.ORDER"});
    signalNumbers(site, 15);
    site.call(protocol::InitiateMonitor{"IN.ORDER"});
    site.drain();
    site.restart();
    site.drain();
    QCOMPARE(site.queue("IN.ORDER").state, MonitorState::blocked);
    QCOMPARE(site.queue("IN.ORDER").depth, 3);
    site.call(protocol::RetryStuck{stuckIds(site)});
    site.drain();
    std::string order;
    for (const HttpRequest& request : server.requests()) {
      order.append(dataOfEvent(request.body)) += ' ';
    }
    COMPARE_TEXT(order, "1 2 3 4 5 6 7 8 9 10 11 11 11 12 12 13 14 15 ");
  }

  void aRemoteQueueLogsItsEventsForTheOtherSite() {
    const TestSite site(eventShop("[event.e]\nqueue = 'AWAY'"));
    signalNumbers(site, 2);
    COMPARE_TEXT(site.sql("SELECT type, key, json_extract(data, '$.data') FROM daybook_log "
                          "WHERE entry = 'remote_event'"),
                 "e|ho|1 e|ho|2");
    COMPARE_TEXT(site.problems(), "");
  }

  void whatEachKindOfQueueMayCarry_data() {
    QTest::addColumn<QString>("definition");
    QTest::addColumn<QString>("outcome");
    const std::map<QString, QString> events{
        {"signals", ""},
        {"updates", "table = 'item'"},
        {"subfiles", "table = 'item'\ncollect = 'subfile'\nsubfile_key = 'code'"},
        {"files", "folder = 'outbox'"}};
    const auto row = [&](const char* kind, const char* queue, const char* event, const char* no) {
      QTest::addRow("%s queue %s %s", kind, no != nullptr ? "refuses" : "carries", event)
          << QString("[event.e]\nqueue = '%1'\n%2%3").arg(queue, events.at(event), to_file)
          << QString(no != nullptr ? no : "no error");
    };
    for (const char* event : {"signals", "updates", "subfiles", "files"}) {
      row("the default", usual_queue, event, nullptr);
      row("an unordered", "IBEV.UNORDERED.MINE", event, nullptr);
    }
    for (const char* event : {"signals", "updates", "subfiles"}) {
      row("an ordered", "IN.ORDER", event, nullptr);
    }
    row("an ordered", "IN.ORDER", "files", "e.queue: an ordered queue cannot carry file events");
    row("a remote", "AWAY", "signals", nullptr);
    row("a remote", "AWAY", "updates", nullptr);
    row("a remote", "AWAY", "subfiles", "e.queue: a remote queue cannot carry a subfile");
    row("a remote", "AWAY", "files", "e.queue: a remote queue cannot carry file events");
  }

  void whatEachKindOfQueueMayCarry() {
    const QFETCH(QString, definition);
    const QFETCH(QString, outcome);
    const TestSite site;
    VERIFY_CONTAINS(errorOf([&] { site.apply(eventShop(definition.toStdString())); }),
                    outcome.toStdString());
  }

  void mistakesAreNamed() {
    const TestSite site;
    for (const auto& [definition, problem] : std::map<std::string, std::string>{
             {"[event.e]\nqueue = 'NOWHERE'", "there is no [dispatch.NOWHERE]"},
             {"[event.e]\ntable = 'items'", "event.e.table: there is no master file"},
             {"[event.e]\ntable = 'item'\nfields = ['cost']", "event.e.fields: item has no column"},
             {"[event.e]\ntable = 'item'\ncollect = 'subfile'", "name the columns"},
             {"[event.e]\nfields = ['code']", "only for an event that has a table"},
             {"[event.e]\nfolder = './'", "Daybook itself writes there"},
             {"[event.e]\nfolder = 'site.toml/in'", "cannot be made"},
             {"[program.p]\nfile = 'o/x'\n[event.e]\nfolder = 'o/'", "the program p writes there"},
             {"[event.day.complete]", "with the quotes"},
             {"[dispatch.sales]\n[event.e]", "another queue has this name"}}) {
      VERIFY_CONTAINS(
          errorOf([&site, text = definition] { site.apply(eventShop(text + to_file)); }), problem);
    }
  }
};

DAYBOOK_TEST(QueueTypesTest)

}  // namespace daybook::test

#include "queue_types_test.moc"
