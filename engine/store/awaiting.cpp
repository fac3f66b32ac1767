#include "engine/store/awaiting.h"

#include <future>

#include "engine/store/damage.h"

namespace daybook {

void awaitAlone(Writer& writer, std::function<void(Commit&)> run, std::string actor) {
  const auto outcome = std::make_shared<std::promise<std::optional<Error>>>();
  auto answer = outcome->get_future();
  writer.submit({std::move(run),
                 [outcome](const std::optional<Error>& error) { outcome->set_value(error); },
                 std::move(actor), Command::Mode::alone});
  if (const std::optional<Error> error = answer.get()) {
    throw Error(*error);
  }
}

std::optional<Error> tryCommit(Writer& writer, std::function<void(Commit&)> run,
                               std::string actor) {
  try {
    awaitAlone(writer, std::move(run), std::move(actor));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unavailable || tellsOfDamage(error.what())) {
      throw;
    }
    return error;
  }
  return std::nullopt;
}

}  // namespace daybook
