#include "engine/posting/submission.h"

#include "engine/posting/amount.h"
#include "engine/posting/json_transactions.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

constexpr Duration longest_wait = std::chrono::seconds(30);
// A larger body is read in the background, while the writer posts what has been read of it.
constexpr std::size_t read_on_loop = 32 * limits::kibibyte;

class Submission : public std::enable_shared_from_this<Submission> {
 public:
  Submission(Posting& posting, Watches& watches, protocol::WaitFor wait,
             Reply<protocol::Receipt> reply)
      : posting_(posting), watches_(watches), wait_(wait), reply_(std::move(reply)) {}

  // The writer hears of it with the first batch, so it never waits for a reading that has not
  // begun.
  void read(Writer& writer, const std::shared_ptr<const Definitions>& definitions,
            std::string body) {
    bool begun = false;
    const auto take = [&](Batch batch) {
      batches_.add(std::move(batch));
      if (!begun) {
        writer.submit(command());
        begun = true;
      }
    };
    try {
      readBatches(definitions, std::move(body), std::cref(take));
      batches_.end();
    } catch (const std::exception&) {
      begun ? batches_.end(currentError()) : reply_.refuse(currentError());
    }
  }

 private:
  Command command() {
    return {.run = [this](Commit& commit) { accept(commit); },
            .done =
                [self = shared_from_this()](const std::optional<Error>& error) {
                  if (error) {
                    self->reply_.refuse(*error);
                  } else if (self->receipt_) {
                    self->reply_(*self->receipt_);
                  }
                },
            .actor = reply_.caller().name};
  }

  void accept(Commit& commit) {
    Acceptance accepted = posting_.accept(commit, batches_);
    receipt_ = accepted.receipt;
    if (wait_ == protocol::WaitFor::posted && !accepted.pending.empty()) {
      receipt_.reset();
      watches_.watch(commit, std::move(accepted.pending), Watch::Until::settled, longest_wait,
                     [reply = reply_, receipt = accepted.receipt](const Outcome& outcome) {
                       reply(afterWaiting(receipt, outcome));
                     });
    }
  }

  Posting& posting_;
  Watches& watches_;
  protocol::WaitFor wait_;
  Reply<protocol::Receipt> reply_;
  BatchStream batches_;
  // Empty if a watch will answer.
  std::optional<protocol::Receipt> receipt_;
};

}  // namespace

void serveSubmission(Store& store, Catalog& catalog, Operations& operations, Posting& posting,
                     Watches& watches) {
  catalog.addReader(checkAmounts);
  operations.serve<protocol::Submit>(
      [&](protocol::Submit request, const Reply<protocol::Receipt>& reply) {
        const bool is_small = request.body.size() <= read_on_loop;
        auto read = [&store, &catalog, body = std::move(request.body),
                     submission = std::make_shared<Submission>(posting, watches, request.wait,
                                                               reply)]() mutable {
          submission->read(store.writer, catalog.published(), std::move(body));
        };
        is_small ? read() : store.background.post(std::move(read));
      });
}

}  // namespace daybook
