// The console on a site that changes under it, grows large, or is far away.
#include <sqlite3.h>

#include <QFileInfo>
#include <QScrollBar>

#include <future>

#include "engine/protocol/stuck.h"
#include "tests/gui/desk.h"
#include "tests/support/sanitized.h"

namespace daybook::test {
namespace {

// Watches each query of the engine's readers, which answer the console.
class QueryWatch {
 public:
  QueryWatch() { sqlite3_auto_extension(reinterpret_cast<void (*)()>(attach)); }
  QueryWatch(const QueryWatch&) = delete;
  QueryWatch& operator=(const QueryWatch&) = delete;
  ~QueryWatch() { sqlite3_reset_auto_extension(); }

  static inline std::atomic<int> queries = 0;

  // Those whose time grows with the register.
  static QStringList slowOnes() {
    const std::lock_guard lock(mutex);
    return slow;
  }

 private:
  static int attach(sqlite3* db, char** /*error*/, const sqlite3_api_routines* /*api*/) {
    return sqlite3_db_readonly(db, "main") == 1
               ? sqlite3_trace_v2(db, SQLITE_TRACE_PROFILE, note, nullptr)
               : SQLITE_OK;
  }

  static int note(unsigned /*event*/, void* /*context*/, void* ended, void* /*time*/) {
    auto* statement = static_cast<sqlite3_stmt*>(ended);
    const QString sql = sqlite3_sql(statement);
    ++queries;
    // Counting a whole table is one step, however long it takes.
    if (sqlite3_stmt_status(statement, SQLITE_STMTSTATUS_VM_STEP, 1) > 1'000'000 ||
        sql.contains("OFFSET") || sql.contains("count(*) FROM daybook_log")) {
      const std::lock_guard lock(mutex);
      slow << sql;
    }
    return 0;
  }

  static inline std::mutex mutex;
  static inline QStringList slow;
};

}  // namespace

class MovingSiteTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aHalfScrolledRegisterStaysOpenThroughAMillionPostings() {
    constexpr int batches = sanitized ? 10 : 100;
    const QueryWatch watch;
    Desk desk;
    desk.submit(sales("S-", 1000));
    desk.choose("View", "Register");
    desk.clickRow("register", "S-1000");
    QScrollBar* bar = desk.table("register").verticalScrollBar();
    QTRY_VERIFY(bar->maximum() > 0);
    bar->setValue(bar->maximum() / 2);
    const auto top_row = [&] {
      return desk.column("register", "Key").value(desk.table("register").rowAt(0));
    };
    const QString top = top_row();

    auto till = std::async(std::launch::async, [&] {
      for (int batch = 100; batch < 100 + batches; ++batch) {
        desk.submit(sales(fmt::format("T{}-", batch), 10'000));
      }
    });
    QTRY_VERIFY_WITH_TIMEOUT(till.wait_for(Duration()) == std::future_status::ready, 200'000);
    till.get();
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.posted, 1000 + batches * 10'000);
    QCOMPARE(top_row(), top);
    QCOMPARE_LT(QFileInfo(desk.folder() + "/daybook.db-wal").size(), 40 << 20);

    for (QAction* page : desk.window().findChildren<QAction*>(QRegularExpression("^view\\.page"))) {
      const int before = QueryWatch::queries;
      page->trigger();
      QTRY_VERIFY(QueryWatch::queries > before);
    }
    QCOMPARE(QueryWatch::slowOnes(), QStringList());
  }

  void aRowThatVanishesDoesNotSelectItsNeighbour() {
    Desk desk;
    desk.submit(sales("J-", 3, "jam"));
    desk.press("Stuck");
    desk.clickRow("stuck", "J-2");
    QVERIFY(desk.table("stuck").selectionModel()->hasSelection());
    desk.call(protocol::DiscardStuck{{desk.call(protocol::ListStuck{}).at(1).id}, "elsewhere"});
    QTRY_COMPARE(desk.column("stuck", "Key"), QStringList({"J-1", "J-3"}));
    QVERIFY(!desk.table("stuck").selectionModel()->hasSelection());
  }

  void theBusinessDateIsTheSitesInEveryZone() {
    for (const char* zone : {"America/Halifax", "Pacific/Auckland"}) {
      qputenv("TZ", zone);
      const auto restore = qScopeGuard([] { qunsetenv("TZ"); });
      Desk desk(Desk::Start::attached);
      desk.clock().set("2026-03-02T23:59:00Z");
      desk.submit(sale("late"));
      desk.choose("View", "Register");
      QTRY_VERIFY(desk.cell("register", "late", "Day").contains("2 Mar"));
      QVERIFY(desk.cell("register", "late", "Posted").contains("23:59"));
    }
  }
};
DAYBOOK_TEST(MovingSiteTest)

}  // namespace daybook::test

#include "moving_site_test.moc"
