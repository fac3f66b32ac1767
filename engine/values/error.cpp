#include "engine/values/error.h"

#include <cerrno>
#include <system_error>

namespace daybook {

Error Error::at(std::string_view place) const {
  return {code_, fmt::format("{}: {}", place, what())};
}

void failWithErrno(ErrorCode code, std::string_view what) {
  fail(code, "{}: {}", what, std::generic_category().message(errno));
}

Error currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& other) {
    return {ErrorCode::internal, other.what()};
  }
}

void Problems::add(const Error& problem) {
  constexpr std::size_t most = 20;
  if (found_.size() == most) {
    found_.emplace_back(problem.code(), "and more; the check stopped here");
    throwIfAny();
  }
  found_.push_back(problem);
}

void Problems::throwIfAny() const {
  if (found_.empty()) {
    return;
  }
  std::string lines;
  for (const Error& problem : found_) {
    lines.append(lines.empty() ? "" : "\n").append(problem.what());
  }
  throw Error(found_.front().code(), lines);
}

}  // namespace daybook
