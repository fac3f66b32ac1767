#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/values/descriptor.h"

namespace daybook::tables {

// A file as UTF-8, piece by piece. Its byte-order mark decides the encoding, else `encoding`, else
// it is UTF-8. It leaves the descriptor's position alone, so several may read one file.
class TextSource {
 public:
  TextSource(const Descriptor& file, std::optional<std::string> encoding);
  ~TextSource();

  // Whole characters, valid until the next call. Empty only at the end.
  std::string_view next();
  std::int64_t bytesRead() const { return offset_; }

 private:
  struct Codec;

  std::string_view readBytes();
  std::string_view decodeNext();
  [[noreturn]] void failAtFirstFault() const;

  const Descriptor& file_;
  std::optional<std::string> encoding_;
  std::unique_ptr<Codec> codec_;
  std::int64_t offset_ = 0;
  std::string bytes_;
};

// Throws if there is no encoding of that name.
void checkEncoding(const std::string& name);

// For reading bytes that are already in memory.
Descriptor memoryFile(std::string_view bytes);

}  // namespace daybook::tables
