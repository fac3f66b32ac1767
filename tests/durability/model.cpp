#include "tests/durability/model.h"

#include "engine/protocol/days.h"
#include "tests/durability/old_shop.h"
#include "tests/support/fixture_programs.h"

namespace daybook::test {
namespace {

void require(bool holds, std::string_view subject, std::string_view otherwise) {
  if (!holds) {
    fail(ErrorCode::internal, "{} {}", subject, otherwise);
  }
}

}  // namespace

void Model::checkTransactions(const TestSite& site) const {
  std::map<std::string, std::string> states;
  // One statement, so that it sees one commit.
  const std::string rows = site.sql(R"(
      SELECT * FROM (
        SELECT key, entry FROM daybook_log WHERE entry IN ('posted', 'discarded')
        UNION ALL SELECT key, 'unfinished' FROM daybook_items WHERE kind = 'transaction')
      WHERE NOT instr(key, '~')
      UNION ALL SELECT code, 100 - on_hand FROM item)");
  for (const std::string_view row : split(rows, ' ')) {
    const auto columns = split(row, '|');
    require(states.emplace(columns.at(0), columns.at(1)).second, columns[0], "is there twice");
  }
  std::size_t stored = 0;
  for (const Request& request : requests) {
    if (request.is_rush) {
      continue;
    }
    const bool is_stored = states.contains(request.keys.front());
    require(is_stored || !request.acknowledged, request.keys.front(),
            "was acknowledged, and is lost");
    for (const std::string& key : request.keys) {
      require(states.contains(key) == is_stored, key, "is of a request that was stored in part");
      stored += is_stored ? 1 : 0;
    }
  }
  std::map<std::string, int> calls;
  for (const ProbeCall& call : probeCalls(site.folder())) {
    require(states.contains(call.param1), call.param1, "was called, and is lost");
    ++calls[call.param1];
  }
  std::map<std::string, std::int64_t> sold{{"A", 0}, {"B", 0}};
  require(states.size() == stored + sold.size(), "a transaction", "is there that nobody sent");
  for (const auto& [key, it] : sent) {
    const std::string state = states[key];
    require(state == "posted" || !it.posted, key, "was seen posted, and is not");
    require(it.discarded == Sure::maybe || (state == "discarded") == (it.discarded == Sure::yes),
            key, "is discarded, or not, against what was asked");
    require(calls[key] <= 1 + it.retries, key, "was called again unasked");
    if (state == "posted" && it.item.empty()) {
      require(calls[key] > 0 || it.marked_done, key, "is posted, and was never called");
    } else if (state == "posted") {
      require(sold.contains(it.item), key, "is posted for an item that does not exist");
      sold[it.item] += it.quantity;
    }
  }
  for (const auto& [item, quantity] : sold) {
    require(states[item] == std::to_string(quantity), item,
            "has not the stock that its sales leave");
  }
}

void Model::checkRushes(const TestSite& site) const {
  std::map<std::size_t, int> stored = storedRushes(site);
  for (std::size_t index = 0; index < requests.size(); ++index) {
    const Request& request = requests[index];
    require(!request.is_rush || stored[index] == sales_a_rush ||
                (stored[index] == 0 && !request.acknowledged),
            request.keys.front(), fmt::format("has {} sales stored", stored[index]));
  }
}

void Model::check(const TestSite& site, Client& client) const {
  checkTransactions(site);
  checkRushes(site);
  const protocol::Status status = client.call(protocol::GetStatus{});
  require(status.definitions >= version, "a version of the definitions", "is lost");
  for (const protocol::QueueStatus& queue : status.queues) {
    const Sure off = cancelled.contains(queue.name) ? cancelled.at(queue.name) : Sure::no;
    require(off == Sure::maybe || (queue.state == MonitorState::stopped) == (off == Sure::yes),
            queue.name, "is cancelled, or not, against what was asked");
    require(queue.state != MonitorState::waiting || queue.depth == 0, queue.name,
            "leaves work undone");
  }
  require(site.sql("SELECT count(*) FROM daybook_items WHERE state = 'running'") == "0", "an item",
          "shows as running");
  for (const auto& [date, seal] : sealed) {
    const protocol::DayInfo day = client.call(protocol::ShowDay{date});
    require(fmt::format("{} {}", day.seal.value_or(""), day.posted) == seal, date.text(),
            "was complete, and has changed");
  }
  const protocol::Verdict verdict = client.call(protocol::Verify{});
  require(verdict.ok, "verify finds:", joined(verdict.problems));
}

}  // namespace daybook::test
