#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace daybook {

// A SHA-256 that can be stored half-way, and taken up again on any machine.
class Sha256 {
 public:
  Sha256();
  static Sha256 resume(std::string_view saved);

  void add(std::string_view bytes);
  std::string save() const;
  // The 32 bytes of the hash of all that was added so far.
  std::string digest() const;

 private:
  // Room for OpenSSL's context.
  std::array<std::uint32_t, 28> context_{};
};

std::string sha256(std::string_view bytes);
// From the system's generator.
std::string randomBytes(std::size_t count);

}  // namespace daybook
