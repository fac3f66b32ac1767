#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace daybook {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // Takes the flags of open(2). No child process inherits it, and a new file is the owner's alone.
  static Descriptor open(const std::filesystem::path& path, int flags);

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  // Up to `most` bytes, and fewer only at the end. `name` is for the error.
  std::string read(std::size_t most, std::string_view name) const;
  void write(std::string_view bytes, std::string_view name) const;

 private:
  int number_ = -1;
};

}  // namespace daybook
