#include "tests/pace/stuck_pace.h"

#include <QApplication>
#include <QElapsedTimer>

#include <fstream>

#include "engine/protocol/transactions.h"
#include "tests/pace/awaiting.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

void makeStuck(Client& client, std::int64_t count) {
  std::string body;
  for (std::int64_t key = 1; key <= count; ++key) {
    body += fmt::format(
        R"({{"type":"invoice","key":"{0:09}","data":{{"invoice_no":"{0}","stock_code":"{1}",)"
        R"("quantity":2,"invoice_date":"2010-12-01 08:26","unit_price":"-2.55",)"
        R"("customer_id":{1},"country":"France"}}}})"
        "\n",
        key, key % 4000);
    if (key % 1000 == 0 || key == count) {
      client.call(protocol::Submit{protocol::WaitFor::posted, std::exchange(body, {})});
    }
  }
}

void mendScript(Client& client, const std::filesystem::path& site) {
  std::ifstream old(site / "post_invoice.sql");
  std::string script;
  for (std::string line; std::getline(old, line);) {
    script += line.starts_with("SELECT refuse") ? "" : line + '\n';
  }
  std::ofstream(site / "post_invoice.sql") << script;
  client.call(protocol::Apply{});
}

}  // namespace

void measureStuck(MainWindow& window, const std::filesystem::path& site, std::int64_t count) {
  Client client(site);
  const LiveSite& live = window.shell()->site();
  makeStuck(client, count);
  mendScript(client, site);
  awaitCondition(
      [&] { return live.status().totals.stuck == count && live.info().definitions == 2; },
      "the items to be stuck");

  QElapsedTimer timer;
  timer.start();
  window.shell()->go({PageId::stuck});
  const auto* data = window.findChild<TableView*>("stuck-data");
  awaitCondition([&] { return data->model()->rowCount() > 0; }, "the page");
  window.repaint();
  const qint64 opening = timer.restart();

  window.findChild<QAction*>("stuck.retry_all")->trigger();
  awaitCondition([] { return QApplication::activeModalWidget() != nullptr; }, "the question");
  for (QPushButton* choice : QApplication::activeModalWidget()->findChildren<QPushButton*>()) {
    if (choice->text() == "Retry") {
      choice->click();
    }
  }
  awaitCondition([&] { return live.status().totals.posted == count; }, "all to post");
  const qint64 retrying = timer.elapsed();
  if (!client.call(protocol::Verify{}).ok) {
    fail(ErrorCode::internal, "the books do not balance");
  }
  fmt::print("| {} | ms |\n|---|---|\n", counted(count, "stuck invoice"));
  fmt::print("| the page, with its causes, items and first item's detail | {} |\n", opening);
  fmt::print("| Retry All, until the window shows every one posted | {} |\n", grouped(retrying));
}

}  // namespace daybook::console
