#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"

// How many rows a list has at most.
namespace daybook::ctl {

inline constexpr std::int64_t usual_limit = 50;

inline Parameter limitOption() {
  return {"--limit N", fmt::format("How many; by default {}", usual_limit)};
}

inline std::int64_t limitOf(const Arguments& arguments) {
  const std::int64_t limit = arguments.integer("--limit").value_or(usual_limit);
  if (limit < 1) {
    fail(ErrorCode::usage, "--limit: must be 1 or more");
  }
  return limit;
}

}  // namespace daybook::ctl
