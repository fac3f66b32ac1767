#include "engine/dispatch/dispatch.h"
#include "engine/queues/queueing.h"
#include "tests/dispatch/event_site.h"

namespace daybook::test {
namespace {

// Hands events to a site as a link does: in a commit, with the engine's parts up to dispatch.
void receiveAt(TestSite& site, const std::vector<std::string>& events) {
  site.stop();
  {
    Store store(site.folder(), site.clock());
    Catalog catalog(store);
    Operations operations(store, catalog);
    Books books(store, catalog, operations);
    Sandbox sandbox(store, catalog, books);
    OutsidePrograms programs(store.loop, store.folder, store.clock);
    Queueing queueing(store, catalog, operations, books, sandbox, programs, false);
    Dispatch dispatch(store, catalog, operations, books, sandbox, queueing.queues);
    store.writer.await([&](Commit& commit) {
      for (const std::string& event : events) {
        dispatch.receive(commit, event);
      }
    });
    store.loop.stop();
  }
  site.start();
}

}  // namespace

class ReceivingTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theOtherSiteDispatchesByItsOwnSpecificationOrHoldsTheEvent() {
    const TestSite branch(eventShop("[event.e]\nqueue = 'AWAY'\n[event.new]\nqueue = 'AWAY'"));
    std::vector<std::string> sent;
    for (const char* name : {"e", "e", "new"}) {
      branch.call(protocol::SignalEvent{name, "{\"n\":9007199254740993.10}"});
      sent.push_back(branch.sql("SELECT data FROM daybook_log ORDER BY position DESC LIMIT 1"));
    }
    const std::string known = std::string("[event.e]\nqueue = 'IN.ORDER'") + to_file;
    TestSite office(eventShop(known));
    receiveAt(office, {sent[0], sent[1], sent[2], "{\"id\":"});
    office.drain();
    COMPARE_TEXT(office.files().read("out.txt"), sent[0] + '\n' + sent[1] + '\n');
    VERIFY_CONTAINS(office.call(protocol::ListStuck{}).at(0).why, "no [event.new]");
    VERIFY_CONTAINS(office.call(protocol::ListStuck{}).at(1).why, "unreadable");

    office.apply(eventShop(known + "[event.new]" + to_file));
    office.call(protocol::RetryStuck{stuckIds(office)});
    office.drain();
    COMPARE_TEXT(office.files().read("out.txt"), joined(sent, "\n") + '\n');
    QCOMPARE(stuckIds(office).size(), 1U);
  }
};

DAYBOOK_TEST(ReceivingTest)

}  // namespace daybook::test

#include "receiving_test.moc"
