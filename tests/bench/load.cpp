#include "tests/bench/load.h"

#include <atomic>
#include <future>
#include <thread>

namespace daybook::bench {
namespace {

class LoadRun {
 public:
  LoadRun(System& system, const Shape& shape)
      : shape_(shape),
        tuning_(system.tuning()),
        sales_left_(tuning_.most_sales_a_run),
        pipeline_(system.open(shape, [this](std::size_t count) { notePosted(count); })) {}

  LoadResult run(Seconds sending) {
    const Totals opening = pipeline_->totals();
    std::vector<std::unique_ptr<Sender>> senders(shape_.senders);
    for (auto& sender : senders) {
      sender = pipeline_->connect();
    }

    start_ = Stopwatch::now();
    std::packaged_task<Stopwatch::time_point(std::stop_token)> consuming(
        [this](const std::stop_token& stop) { return consume(stop); });
    auto drained_at = consuming.get_future();
    std::jthread consumer(std::move(consuming));

    const Totals sent = sendFromAll(senders, sending);
    const auto sent_at = Stopwatch::now();
    const auto drained_or_failed = [&] {
      return posted_ >= sent.count || drained_at.wait_for(Seconds(0)) == std::future_status::ready;
    };
    waitUntil(drained_or_failed, std::chrono::seconds(30), "the queue to drain");
    consumer.request_stop();
    const Seconds taken = std::max(sent_at, drained_at.get()) - start_;

    require(posted_ == sent.count && pipeline_->totals() == opening + sent,
            "the books do not balance");
    return {static_cast<double>(sent.count) / taken.count(), latencies()};
  }

 private:
  void notePosted(std::size_t count) {
    if (shape_.timed()) {
      posted_at_.insert(posted_at_.end(), count, Stopwatch::now());
    }
    posted_ += static_cast<std::int64_t>(count);
  }

  // Gives the time at which the last batch left the queue.
  Stopwatch::time_point consume(const std::stop_token& stop) {
    auto drained_at = start_;
    while (!stop.stop_requested()) {
      const auto began = Stopwatch::now();
      const std::size_t count = pipeline_->consume();
      if (count == 0) {
        continue;
      }
      drained_at = Stopwatch::now();
      if (count < bulk_size && !shape_.timed()) {
        std::this_thread::sleep_for(tuning_.gathering - (drained_at - began));
      }
    }
    return drained_at;
  }

  Totals sendFromAll(const std::vector<std::unique_ptr<Sender>>& senders, Seconds sending) {
    std::vector<std::future<Totals>> threads;
    threads.reserve(senders.size());
    for (const auto& sender : senders) {
      threads.push_back(std::async(std::launch::async, [&] { return send(*sender, sending); }));
    }
    Totals sent;
    for (auto& thread : threads) {
      sent = sent + thread.get();
    }
    return sent;
  }

  Totals send(Sender& sender, Seconds sending) {
    SaleMaker maker;
    std::vector<std::string> request(shape_.sales_a_request);
    while (Stopwatch::now() - start_ < sending && sales_left_.fetch_sub(std::ssize(request)) > 0) {
      for (std::string& json : request) {
        maker.next(json);
      }
      if (shape_.timed()) {
        const Seconds due = static_cast<double>(maker.made().count) * shape_.interval;
        std::this_thread::sleep_for(due - (Stopwatch::now() - start_));
        submitted_at_.push_back(Stopwatch::now());
      }
      sender.submit(request);
    }
    return maker.made();
  }

  // A timed shape has one sender, so the nth sale posted is the nth submitted.
  std::vector<double> latencies() const {
    std::vector<double> milliseconds(posted_at_.size());
    for (std::size_t sale = 0; sale < milliseconds.size(); ++sale) {
      milliseconds[sale] = Seconds(posted_at_[sale] - submitted_at_.at(sale)).count() * 1000;
    }
    return milliseconds;
  }

  Shape shape_;
  Tuning tuning_;
  Stopwatch::time_point start_;
  std::atomic<std::int64_t> sales_left_;
  std::atomic<std::int64_t> posted_ = 0;
  std::vector<Stopwatch::time_point> submitted_at_;
  std::vector<Stopwatch::time_point> posted_at_;
  std::unique_ptr<Pipeline> pipeline_;
};

}  // namespace

LoadResult runLoad(System& system, const Shape& shape, Seconds sending) {
  return LoadRun(system, shape).run(sending);
}

}  // namespace daybook::bench
