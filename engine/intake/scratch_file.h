#pragma once

#include "engine/values/descriptor.h"

namespace daybook::intake {

// A file with no name, so that nothing of it outlives the process. It is made in the site's
// folder, because /tmp is often memory and is open to other users.
Descriptor unnamedFile(const std::filesystem::path& folder);

// Bytes that are appended and later read or patched. The newest stay in memory, so a small job
// never touches the disk.
class ScratchFile {
 public:
  explicit ScratchFile(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::uint64_t size() const { return written_ + tail_.size(); }
  // What is given in one call is never split between the disk and memory.
  void append(std::initializer_list<std::string_view> parts);
  // Replaces `bytes` with up to `most` bytes, and at least all of what one call appended there.
  void read(std::uint64_t offset, std::size_t most, std::string& bytes) const;
  void patch(std::uint64_t offset, std::string_view bytes);

 private:
  std::filesystem::path folder_;
  Descriptor file_;
  std::uint64_t written_ = 0;
  std::string tail_;
};

template <class Plain>
std::string_view bytesOf(const Plain& value) {
  static_assert(std::is_trivially_copyable_v<Plain>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace daybook::intake
