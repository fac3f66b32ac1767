#include "engine/loop/event_loop.h"

#include <QTest>

#include <future>
#include <thread>

#include "tests/support/suite.h"

namespace daybook::test {

class EventLoopTest : public QObject {
  Q_OBJECT

  static bool comes(std::promise<void>& event) {
    return event.get_future().wait_for(std::chrono::seconds(20)) == std::future_status::ready;
  }

 private Q_SLOTS:
  void longWorkDoesNotHoldUpOtherTasks() {
    std::promise<void> other_ran;
    std::promise<bool> saw_it;
    EventLoop loop(1);
    loop.post([&] {
      loop.runCovered([&] {
        loop.post([&] { other_ran.set_value(); });
        saw_it.set_value(comes(other_ran));
      });
    });
    QVERIFY(saw_it.get_future().get());
  }

  void whatTheSpareThreadDefersLastStillRuns() {
    std::promise<void> spare_began;
    std::promise<void> work_ended;
    std::promise<void> deferred_ran;
    EventLoop loop(1);
    const Task outlast = [&] {
      spare_began.set_value();
      work_ended.get_future().wait();
      // Lets the loop's own thread fall asleep, which is the case to be tested.
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      loop.defer([&] { deferred_ran.set_value(); });
    };
    loop.post([&] {
      loop.runCovered([&] {
        loop.post(outlast);
        comes(spare_began);
      });
      work_ended.set_value();
    });
    QVERIFY(comes(deferred_ran));
    loop.stop();
  }
};
DAYBOOK_TEST(EventLoopTest)

}  // namespace daybook::test

#include "event_loop_test.moc"
