#include "demo/tills.h"

#include <cmath>
#include <condition_variable>

#include "engine/protocol/transactions.h"

namespace daybook::demo {
namespace {

using TillSeconds = std::chrono::duration<double>;

// A slow tide with a ripple on it.
double customersASecond(TillSeconds open_for) {
  return 4 + 2 * std::sin(open_for.count() / 45) + std::sin(open_for.count() / 7);
}

}  // namespace

Tills::Tills(const std::filesystem::path& site, Trade trade)
    : client_(site),
      trade_(std::move(trade)),
      thread_([this](const std::stop_token& stop) { serve(stop); }) {}

void Tills::serve(const std::stop_token& stop) {
  const auto opened = std::chrono::steady_clock::now();
  std::mt19937 random(1);
  std::mutex mutex;
  std::condition_variable_any closing;
  std::unique_lock lock(mutex);
  while (!stop.stop_requested()) {
    try {
      client_.call(protocol::Submit{.body = trade_.nextCustomer()});
    } catch (const Error& error) {
      // A visitor who changes the definitions may have sales refused; the next may do better.
      if (error.code() == ErrorCode::unreachable) {
        return;
      }
    }
    std::exponential_distribution<> gap(
        customersASecond(std::chrono::steady_clock::now() - opened));
    closing.wait_for(lock, stop, TillSeconds(gap(random)), [] { return false; });
  }
}

}  // namespace daybook::demo
