#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "engine/values/names.h"

namespace daybook {

enum class ErrorCode {
  usage,         // the request or command line is malformed
  invalid,       // the data or definitions are wrong
  conflict,      // the key is taken by other values
  refused,       // not in the present state
  not_found,     //
  unauthorized,  // no valid token
  forbidden,     // the role does not allow it
  too_large,     // past a stated limit
  unavailable,   // a fault of the store, or a closing engine: the same request may work later
  unreachable,   // no engine answered, so the outcome is unknown
  internal,
};
BOOST_DESCRIBE_ENUM(ErrorCode, usage, invalid, conflict, refused, not_found, unauthorized,
                    forbidden, too_large, unavailable, unreachable, internal)

// Every failure that a user can see. The message names the place and the cause, and has one line
// for each problem.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }
  // The same error, with the place in front of it.
  Error at(std::string_view place) const;

 private:
  ErrorCode code_;
};

template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
  throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

// Fails with `what`, followed by the text of errno.
[[noreturn]] void failWithErrno(ErrorCode code, std::string_view what);

// The exception being handled, as an Error.
Error currentError();

// Gathers the faults of one input, so that the user sees them together and not one a try.
class Problems {
 public:
  // Throws once there are too many to be worth reading.
  void add(const Error& problem);
  bool empty() const { return found_.empty(); }
  void throwIfAny() const;

 private:
  std::vector<Error> found_;
};

}  // namespace daybook
