#include "engine/programs/http_program.h"

#include <atomic>
#include <climits>
#include <thread>
#include <utility>

#include "engine/programs/call_results.h"
#include "engine/programs/http_post.h"
#include "engine/values/error.h"

namespace daybook {
namespace {

struct HttpRun {
  bool over() const {
    return stopped || results.size() == calls.size() ||
           (!results.empty() && results.back().ending != Ending::succeeded);
  }

  std::shared_ptr<const ProgramDefinition> program;
  std::vector<Call> calls;
  OutsideProgram::OnResults done;
  std::atomic<bool> stopped = false;
  std::vector<CallResult> results;
  std::unique_ptr<HttpPost> post;
};

CURLM* newMulti() {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  CURLM* multi = initialised == CURLE_OK ? curl_multi_init() : nullptr;
  if (multi == nullptr) {
    fail(ErrorCode::unavailable, "cannot start libcurl");
  }
  return multi;
}

}  // namespace

class HttpCaller::Transfers {
 public:
  Transfers(EventLoop& loop, std::filesystem::path site_folder)
      : loop_(loop), site_folder_(std::move(site_folder)) {}

  void add(std::shared_ptr<HttpRun> run) {
    const std::scoped_lock lock(mutex_);
    arrived_.push_back(std::move(run));
    wake();
  }

  void wake() { curl_multi_wakeup(multi_.get()); }

 private:
  void serve(const std::stop_token& closing) {
    const std::stop_callback on_closing(closing, [this] { wake(); });
    while (!closing.stop_requested()) {
      admit();
      int count = 0;
      curl_multi_perform(multi_.get(), &count);
      while (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
        finishCall(message->easy_handle, message->data.result);
      }
      std::erase_if(runs_, [this](const auto& run) { return !advance(*run); });
      // It returns sooner when a transfer needs attention, as one that was just added does.
      curl_multi_poll(multi_.get(), nullptr, 0, INT_MAX, nullptr);
    }
    for (const auto& run : runs_) {
      dropPost(*run);
    }
  }

  void admit() {
    const std::scoped_lock lock(mutex_);
    std::ranges::move(std::exchange(arrived_, {}), std::back_inserter(runs_));
  }

  void finishCall(const CURL* handle, CURLcode outcome) {
    for (const auto& run : runs_) {
      if (run->post && run->post->handle() == handle) {
        run->results.push_back(run->post->finished(outcome));
        dropPost(*run);
      }
    }
  }

  // Tells whether the run goes on.
  bool advance(HttpRun& run) {
    if (!run.over() && !run.post) {
      startCall(run);
    }
    if (!run.over()) {
      return true;
    }
    if (run.post && run.post->connected()) {
      run.results.push_back(run.post->stopped());
    }
    dropPost(run);
    deliver(loop_, std::move(run.done), std::move(run.results));
    return false;
  }

  void startCall(HttpRun& run) {
    try {
      run.post =
          std::make_unique<HttpPost>(site_folder_, *run.program, run.calls[run.results.size()]);
      if (const auto code = curl_multi_add_handle(multi_.get(), run.post->handle())) {
        fail(ErrorCode::internal, "cannot start the request: {}", curl_multi_strerror(code));
      }
    } catch (const std::exception& error) {
      run.results.push_back(cannotStart(error.what()));
    }
  }

  void dropPost(HttpRun& run) {
    if (run.post) {
      curl_multi_remove_handle(multi_.get(), run.post->handle());
      run.post = nullptr;
    }
  }

  EventLoop& loop_;
  const std::filesystem::path site_folder_;
  const std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{newMulti(),
                                                                     curl_multi_cleanup};
  std::mutex mutex_;
  std::vector<std::shared_ptr<HttpRun>> arrived_;
  // Only the thread touches these.
  std::vector<std::shared_ptr<HttpRun>> runs_;
  std::jthread thread_{[this](const std::stop_token& closing) { serve(closing); }};
};

HttpCaller::HttpCaller(EventLoop& loop, std::filesystem::path site_folder)
    : loop_(loop), site_folder_(std::move(site_folder)) {}

OutsideProgram::Stop HttpCaller::run(std::shared_ptr<const ProgramDefinition> program,
                                     std::vector<Call> calls, OutsideProgram::OnResults done) {
  try {
    std::call_once(started_,
                   [this] { transfers_ = std::make_shared<Transfers>(loop_, site_folder_); });
  } catch (const std::exception& error) {
    deliver(loop_, std::move(done), {cannotStart(error.what())});
    return [] {};
  }
  const auto run = std::make_shared<HttpRun>();
  run->program = std::move(program);
  run->calls = std::move(calls);
  run->done = std::move(done);
  transfers_->add(run);
  return [weak_transfers = std::weak_ptr(transfers_), weak_run = std::weak_ptr(run)] {
    const auto transfers = weak_transfers.lock();
    const auto unfinished = weak_run.lock();
    if (transfers && unfinished) {
      unfinished->stopped = true;
      transfers->wake();
    }
  };
}

}  // namespace daybook
