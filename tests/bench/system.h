#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "tests/bench/measure.h"
#include "tests/bench/sale.h"

// What Daybook and each peer offer to the load.
namespace daybook::bench {

inline constexpr std::size_t bulk_size = 1000;

struct Shape {
  std::string_view name;
  std::size_t senders = 1;
  std::size_t sales_a_request = 1;
  // Zero sends as fast as possible. Otherwise sales are this far apart, and each is timed.
  Seconds interval{};

  bool timed() const { return interval > Seconds::zero(); }
};

// One connection.
class Sender {
 public:
  virtual ~Sender() = default;
  // Returns once the system has acknowledged every sale as durable.
  virtual void submit(std::span<const std::string> sales) = 0;
};

// Is told how many sales a commit has just posted.
using OnPosted = std::function<void(std::size_t)>;

// A queue with its consumer and master files, for the length of one run.
class Pipeline {
 public:
  virtual ~Pipeline() = default;
  virtual std::unique_ptr<Sender> connect() = 0;
  // Waits briefly for work, posts a batch, takes it off the queue and gives its size. One thread
  // calls this in a loop.
  virtual std::size_t consume() = 0;
  // Sums the register and master files, having checked the audit trail and that the queue is empty.
  virtual Totals totals() = 0;
};

// How a system does best.
struct Tuning {
  // The least time between the starts of two batches that are not full.
  Seconds gathering{};
  std::int64_t most_sales_a_run = 1'000'000;
};

// A running server.
class System {
 public:
  virtual ~System() = default;
  virtual Tuning tuning() const = 0;
  virtual std::unique_ptr<Pipeline> open(const Shape& shape, OnPosted on_posted) = 0;
};

// Each keeps its data in `folder`, which exists and is empty.
std::unique_ptr<System> startDaybook(const std::filesystem::path& folder);
std::unique_ptr<System> startRedis(const std::filesystem::path& folder);
std::unique_ptr<System> startPostgres(const std::filesystem::path& folder);
std::unique_ptr<System> startRabbit(const std::filesystem::path& folder);

}  // namespace daybook::bench
