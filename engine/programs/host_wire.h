#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "engine/programs/outside_program.h"

// What the engine and daybook-host say to each other. The engine starts it, in the site's folder,
// as
//
//   daybook-host VERSION library|executable FILE [ARGUMENT...]
//
// and it becomes two processes. The worker makes the calls, and ends after one that fails or when
// the engine has no more to send. The warden outlives it, ends whatever is left, and says so.
namespace daybook::host_wire {

// Changes with the messages, since an upgrade may put a new host beside a running engine.
inline constexpr std::string_view version = "wire-1";

// The worker's socket: it sends a Ready, then an Answer for each Request.
inline constexpr int calls_descriptor = 3;
// The warden's socket: it sends one Ended. When the engine's side closes, it kills the worker.
inline constexpr int lifeline_descriptor = 4;

template <class Fixed, std::size_t count>
struct Message {
  Fixed fixed{};
  std::array<std::string_view, count> texts;
};

struct RequestFields {
  std::int64_t id;
  std::int64_t wants_result;
};
// The texts are param1, param2 and the input.
using Request = Message<RequestFields, 3>;

struct ReadyFields {
  // 0 if the program could not be loaded.
  std::int64_t pid;
};
// The text is why not.
using Ready = Message<ReadyFields, 1>;

struct AnswerFields {
  Ending ending;
  std::int32_t code;
  std::int64_t took_us;
};
// The texts are the message, the result and the output, as raw bytes.
using Answer = Message<AnswerFields, 3>;

struct EndedFields {
  // How many calls the worker began, in all its life.
  std::int64_t begun;
};
// The texts are how the worker ended, and its output since its last answer.
using Ended = Message<EndedFields, 2>;

template <class Fixed, std::size_t count>
void append(std::string& bytes, const Message<Fixed, count>& message) {
  bytes.append(reinterpret_cast<const char*>(&message.fixed), sizeof(Fixed));
  for (const std::string_view text : message.texts) {
    const std::size_t size = text.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
  }
}

// Takes a message off the front of `bytes`, if all of it is there. Its texts point into them.
template <class Wanted>
std::optional<Wanted> take(std::string_view& bytes) {
  std::string_view rest = bytes;
  const auto copy = [&rest](auto& value) {
    if (rest.size() < sizeof value) {
      return false;
    }
    std::memcpy(&value, rest.data(), sizeof value);
    rest.remove_prefix(sizeof value);
    return true;
  };
  Wanted message;
  if (!copy(message.fixed)) {
    return std::nullopt;
  }
  for (std::string_view& text : message.texts) {
    std::size_t size = 0;
    if (!copy(size) || rest.size() < size) {
      return std::nullopt;
    }
    text = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  bytes = rest;
  return message;
}

}  // namespace daybook::host_wire
