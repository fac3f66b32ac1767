#include "engine/intake/spool.h"

#include <cstring>

namespace daybook::intake {
namespace {

struct Prefix {
  Piece::Facts facts;
  std::uint32_t key_bytes = 0;
  std::uint32_t content_bytes = 0;
};

}  // namespace

std::uint64_t Spool::add(const Piece& piece) {
  const std::uint64_t offset = file_.size();
  const Prefix prefix{piece.facts, static_cast<std::uint32_t>(piece.key.size()),
                      static_cast<std::uint32_t>(piece.content.size())};
  file_.append({bytesOf(prefix), piece.key, piece.content});
  return offset;
}

void Spool::update(std::uint64_t offset, const Piece::Facts& facts) {
  file_.patch(offset, bytesOf(facts));
}

Piece Spool::Reader::take(std::uint64_t& offset) {
  Prefix prefix;
  std::memcpy(&prefix, window(offset, sizeof prefix).data(), sizeof prefix);
  const std::size_t size = sizeof prefix + prefix.key_bytes + prefix.content_bytes;
  const std::string_view text = window(offset, size).substr(sizeof prefix);
  offset += size;
  return {prefix.facts, text.substr(0, prefix.key_bytes), text.substr(prefix.key_bytes)};
}

std::string_view Spool::Reader::window(std::uint64_t offset, std::size_t size) {
  if (offset < start_ || offset + size > start_ + bytes_.size()) {
    start_ = offset;
    spool_.file_.read(offset, std::max(size, read_ahead_), bytes_);
  }
  return std::string_view(bytes_).substr(offset - start_, size);
}

}  // namespace daybook::intake
