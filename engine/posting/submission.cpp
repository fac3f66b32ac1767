#include "engine/posting/submission.h"

#include "engine/posting/amount.h"
#include "engine/posting/json_transactions.h"
#include "engine/values/limits.h"

namespace daybook {
namespace {

constexpr Duration longest_wait = std::chrono::seconds(30);
// A larger body is read in the background, so that the loop stays free for small ones.
constexpr std::size_t read_on_loop = 512 * limits::kibibyte;

struct Submission {
  Batch batch;
  protocol::WaitFor wait;
  Reply<protocol::Receipt> reply;
  // Empty if a watch will answer.
  std::optional<protocol::Receipt> receipt;
};

void acceptSubmission(Commit& commit, Submission& submission, Posting& posting, Watches& watches) {
  Acceptance accepted = posting.accept(commit, submission.batch);
  submission.receipt = accepted.receipt;
  if (submission.wait == protocol::WaitFor::posted && !accepted.pending.empty()) {
    submission.receipt.reset();
    watches.watch(commit, std::move(accepted.pending), Watch::Until::settled, longest_wait,
                  [reply = submission.reply, receipt = accepted.receipt](const Outcome& outcome) {
                    reply(afterWaiting(receipt, outcome));
                  });
  }
}

}  // namespace

void serveSubmission(Store& store, Catalog& catalog, Operations& operations, Posting& posting,
                     Watches& watches) {
  catalog.addReader(checkAmounts);
  const auto submit = [&](protocol::Submit& request, const Reply<protocol::Receipt>& reply) {
    const auto submission = std::make_shared<Submission>(
        readBatch(catalog.published(), std::move(request.body)), request.wait, reply);
    store.writer.submit(
        {.run = [&, submission](
                    Commit& commit) { acceptSubmission(commit, *submission, posting, watches); },
         .done =
             [submission](const std::optional<Error>& error) {
               if (error) {
                 submission->reply.refuse(*error);
               } else if (submission->receipt) {
                 submission->reply(*submission->receipt);
               }
             },
         .actor = reply.caller().name});
  };
  operations.serve<protocol::Submit>(
      [&store, submit](protocol::Submit request, const Reply<protocol::Receipt>& reply) {
        if (request.body.size() <= read_on_loop) {
          submit(request, reply);
          return;
        }
        store.background.post([submit, reply, large = std::move(request)]() mutable {
          reply.guard([&] { submit(large, reply); });
        });
      });
}

}  // namespace daybook
