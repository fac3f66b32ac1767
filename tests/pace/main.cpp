// Measures the console with its engine embedded: the first frame, then for each page its use of the
// processor when idle and its longest pause under full posting load, then its memory.
// With --stuck, it measures the Stuck page with that many items instead.
// With --site, it times the opening of each page on a site that exists.
// Usage: console-pace [--stuck COUNT | --site FOLDER]

#include <sys/resource.h>

#include <QApplication>
#include <QTemporaryDir>
#include <QTest>

#include <atomic>
#include <thread>

#include "app/console/local_host.h"
#include "engine/protocol/transactions.h"
#include "models/tables/table_model.h"
#include "tests/pace/awaiting.h"
#include "tests/pace/stuck_pace.h"
#include "views/widgets/table_view.h"
#include "views/window/main_window.h"

namespace daybook::console {
namespace {

using namespace std::chrono_literals;
using Milliseconds = std::chrono::duration<double, std::milli>;

Milliseconds reading(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void runEventsFor(Duration duration) {
  QEventLoop loop;
  QTimer::singleShot(duration, &loop, &QEventLoop::quit);
  loop.exec();
}

// Sends 1,000 one-line invoices a request, as fast as they post.
void sell(const std::stop_token& stop, const std::filesystem::path& site,
          std::atomic<std::int64_t>& next_key) {
  Client client(site);
  while (!stop.stop_requested()) {
    std::string body;
    const std::int64_t first = next_key.fetch_add(1000);
    for (std::int64_t key = first; key < first + 1000; ++key) {
      body += fmt::format(
          R"({{"type":"invoice","key":"{0:09}","data":{{"invoice_no":"{0}","stock_code":"{1}",)"
          R"("quantity":2,"invoice_date":"2010-12-01 08:26","unit_price":"2.55",)"
          R"("customer_id":{1},"country":"France"}}}})"
          "\n",
          key, key % 4000);
    }
    client.call(protocol::Submit{protocol::WaitFor::posted, std::move(body)});
  }
}

void measureIdle(const QString& page) {
  constexpr auto span = 3s;
  runEventsFor(1s);
  const Milliseconds before = reading(CLOCK_PROCESS_CPUTIME_ID);
  runEventsFor(span);
  fmt::print("{:<14} idle: {:.2f} % of a core\n", page.toStdString(),
             100 * (reading(CLOCK_PROCESS_CPUTIME_ID) - before) / span);
}

// A pause is the gap between two ticks of a 2 ms timer, so it includes waiting for a core.
void measureLoaded(QAction& page, const std::atomic<std::int64_t>& sold) {
  constexpr auto span = 2s;
  Milliseconds longest{};
  Milliseconds last = reading(CLOCK_MONOTONIC);
  QTimer tick;
  tick.setTimerType(Qt::PreciseTimer);
  QObject::connect(&tick, &QTimer::timeout, [&] {
    const Milliseconds now = reading(CLOCK_MONOTONIC);
    longest = std::max(longest, now - std::exchange(last, now));
  });
  tick.start(2ms);
  const std::int64_t before = sold;
  page.trigger();
  runEventsFor(span);
  fmt::print("{:<14} longest pause: {:.0f} ms, at {} sales a second\n", page.text().toStdString(),
             longest.count(), (sold - before) / span.count());
}

// Until its tables are filled and drawn.
void measureOpening(MainWindow& window, QAction& page) {
  const auto is_loading = [](const TableView* view) {
    return view->isVisible() &&
           static_cast<TableModel*>(view->model())->state() == TableModel::State::loading;
  };
  const Milliseconds start = reading(CLOCK_MONOTONIC);
  page.trigger();
  awaitCondition(
      [&] { return std::ranges::none_of(window.findChildren<TableView*>(), is_loading); },
      "a page");
  window.repaint();
  fmt::print("{:<14} opens in {:.0f} ms\n", page.text().toStdString(),
             (reading(CLOCK_MONOTONIC) - start).count());
}

int measure(int argc, char** argv) {
  const Milliseconds start = reading(CLOCK_MONOTONIC);
  const QApplication application(argc, argv);
  const QTemporaryDir scratch;
  const QStringList words = QApplication::arguments();
  const bool exists = words.value(1) == "--site";
  const QString folder = exists ? words.value(2) : scratch.filePath("site");
  const std::filesystem::path site = folder.toStdString();
  const std::unique_ptr<EngineHost> host = makeLocalHost();
  if (!exists) {
    host->create("retail", site);
  }
  Preferences preferences(scratch.filePath("console.ini"));
  MainWindow window(*host, preferences);
  window.openSite(folder);
  window.show();
  if (!QTest::qWaitForWindowExposed(&window)) {
    return 1;
  }
  window.repaint();
  const Milliseconds first_frame = reading(CLOCK_MONOTONIC) - start;
  if (!QTest::qWaitFor([&] { return window.shell() != nullptr; })) {
    return 1;
  }
  window.repaint();
  if (words.value(1) == "--stuck") {
    measureStuck(window, site, words.value(2).toLongLong());
    return 0;
  }
  fmt::print("first frame: {:.0f} ms after main\n", first_frame.count());
  fmt::print("site on screen: {:.0f} ms after main\n", (reading(CLOCK_MONOTONIC) - start).count());

  const auto pages = window.findChildren<QAction*>(QRegularExpression("^view\\.page"));
  if (exists) {
    std::ranges::for_each(pages, [&](QAction* page) { measureOpening(window, *page); });
    return 0;
  }
  for (QAction* page : pages) {
    page->trigger();
    measureIdle(page->text());
  }
  const auto report_memory = [](const char* when) {
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    fmt::print("peak memory {}: {} MiB\n", when, usage.ru_maxrss / 1024);
  };
  report_memory("when idle");

  std::atomic<std::int64_t> sold = 0;
  const std::jthread one(sell, site, std::ref(sold));
  const std::jthread other(sell, site, std::ref(sold));
  for (QAction* page : pages) {
    measureLoaded(*page, sold);
  }
  report_memory("under load");
  return 0;
}

}  // namespace
}  // namespace daybook::console

int main(int argc, char** argv) {
  try {
    return daybook::console::measure(argc, argv);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
