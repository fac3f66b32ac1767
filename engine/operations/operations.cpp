#include "engine/operations/operations.h"

namespace daybook {

void Operations::inSnapshot(std::function<std::string(const Reading&)> work,
                            std::shared_ptr<Exchange> exchange) {
  store_.background.post([this, query = std::move(work), asked = std::move(exchange)] {
    std::string json;
    try {
      const Readers::Snapshot snapshot = store_.readers.snapshot();
      json = query({snapshot.db(), *catalog_.published(), asked->caller(), store_.clock.now()});
    } catch (const std::exception&) {
      asked->refuse(currentError());
      return;
    }
    asked->answer(json);
  });
}

void Operations::inCommit(std::function<std::string(Commit&)> work,
                          std::shared_ptr<Exchange> exchange, Command::Mode mode,
                          std::optional<std::string> actor) {
  const auto json = std::make_shared<std::string>();
  std::string by = std::move(actor).value_or(exchange->caller().name);
  store_.writer.submit(
      {.run = [json, change = std::move(work)](Commit& commit) { *json = change(commit); },
       .done =
           [json, asked = std::move(exchange)](const std::optional<Error>& error) {
             error ? asked->refuse(*error) : asked->answer(*json);
           },
       .actor = std::move(by),
       .mode = mode});
}

std::int64_t pageSize(std::int64_t limit) {
  constexpr std::int64_t most = 10'000;
  if (limit < 1 || limit > most) {
    fail(ErrorCode::invalid, "limit: must be from 1 to {}", grouped(most));
  }
  return limit;
}

}  // namespace daybook
