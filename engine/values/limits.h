#pragma once

#include <cstddef>

// The limits that docs/limits.md states.
namespace daybook::limits {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;

inline constexpr std::size_t key_bytes = 255;
inline constexpr std::size_t transaction_bytes = 4 * mebibyte;
inline constexpr std::size_t transaction_lines = 20'000;
inline constexpr std::size_t audit_bytes = 64 * mebibyte;
inline constexpr std::size_t json_depth = 64;
inline constexpr std::size_t body_bytes = 64 * mebibyte;
inline constexpr std::size_t file_bytes = 1024 * mebibyte;
inline constexpr std::size_t connections = 1024;
inline constexpr int workers = 256;

}  // namespace daybook::limits
