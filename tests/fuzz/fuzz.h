#pragma once

#include <cstdint>
#include <cstdlib>

#include "engine/values/error.h"

namespace daybook::fuzz {

// Each target defines it. An Error that leaves it is a refusal; any other exception is a finding.
void tryInput(std::string_view input);

inline void require(bool holds, std::string_view rule) {
  if (!holds) {
    fmt::print(stderr, "This does not hold: {}\n", rule);
    std::abort();
  }
}

// For what must not be refused, such as reading back what was written.
template <class Work>
auto surely(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

}  // namespace daybook::fuzz

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    daybook::fuzz::tryInput({reinterpret_cast<const char*>(data), size});
  } catch (const daybook::Error& error) {
    daybook::fuzz::require(error.code() != daybook::ErrorCode::internal, error.what());
  }
  return 0;
}
