// Daybook itself, through its HTTP API on loopback TCP.
#include <thread>

#include "tests/bench/site.h"
#include "tests/bench/system.h"

namespace daybook::bench {
namespace {

// With `on_posted`, each request waits for its posting and reports it.
class Till : public Sender {
 public:
  Till(HttpConnection http, OnPosted on_posted)
      : http_(std::move(http)), on_posted_(std::move(on_posted)) {}

  void submit(std::span<const std::string> sales) override {
    if (on_posted_) {
      http_.call("POST /v1/transactions?wait=posted", sales);
      on_posted_(sales.size());
    } else {
      http_.call("POST /v1/transactions", sales);
    }
  }

 private:
  HttpConnection http_;
  OnPosted on_posted_;
};

class DaybookPipeline : public Pipeline {
 public:
  DaybookPipeline(ServedSite& site, bool timed, OnPosted on_posted)
      : site_(site), timed_(timed), on_posted_(std::move(on_posted)), seen_(site.count("posted")) {}

  std::unique_ptr<Sender> connect() override {
    return std::make_unique<Till>(site_.connect(), timed_ ? on_posted_ : nullptr);
  }

  // Daybook posts by itself, so this only watches its total.
  std::size_t consume() override {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    if (timed_) {
      return 0;
    }
    const std::int64_t posted = site_.count("posted");
    const auto fresh = static_cast<std::size_t>(posted - std::exchange(seen_, posted));
    on_posted_(fresh);
    return fresh;
  }

  Totals totals() override { return site_.totals(); }

 private:
  ServedSite& site_;
  bool timed_;
  OnPosted on_posted_;
  std::int64_t seen_;
};

class DaybookSystem : public System {
 public:
  explicit DaybookSystem(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Tuning tuning() const override { return {}; }

  // A register cannot be emptied, so each shape has a new site, which its runs share.
  std::unique_ptr<Pipeline> open(const Shape& shape, OnPosted on_posted) override {
    if (std::exchange(shape_name_, shape.name) != shape.name) {
      site_.emplace(folder_);
    }
    return std::make_unique<DaybookPipeline>(*site_, shape.timed(), std::move(on_posted));
  }

 private:
  std::filesystem::path folder_;
  std::string_view shape_name_;
  std::optional<ServedSite> site_;
};

}  // namespace

std::unique_ptr<System> startDaybook(const std::filesystem::path& folder) {
  return std::make_unique<DaybookSystem>(folder);
}

}  // namespace daybook::bench
