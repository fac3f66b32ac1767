#include "engine/books/sha256.h"

#include <boost/endian/conversion.hpp>
#include <unistd.h>

// The EVP interface has no way to store a hash in progress.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <bit>
#include <cstring>

#include "engine/values/error.h"

namespace daybook {
namespace {

// Saved: the eight words and the two halves of the length in bits, big-endian, then the bytes that
// do not yet fill a block.
constexpr std::size_t saved_words = 10;
constexpr std::size_t saved_head = saved_words * 4;

std::array<SHA_LONG*, saved_words> wordsOf(SHA256_CTX& context) {
  SHA_LONG* h = context.h;
  return {h, h + 1, h + 2, h + 3, h + 4, h + 5, h + 6, h + 7, &context.Nh, &context.Nl};
}

}  // namespace

Sha256::Sha256() {
  SHA256_CTX context;
  SHA256_Init(&context);
  context_ = std::bit_cast<decltype(context_)>(context);
}

Sha256 Sha256::resume(std::string_view saved) {
  Sha256 hash;
  if (saved.size() < saved_head || saved.size() >= saved_head + SHA256_CBLOCK) {
    fail(ErrorCode::internal, "a stored hash of the register is damaged");
  }
  auto context = std::bit_cast<SHA256_CTX>(hash.context_);
  for (SHA_LONG* word : wordsOf(context)) {
    *word = boost::endian::load_big_u32(reinterpret_cast<const unsigned char*>(saved.data()));
    saved.remove_prefix(4);
  }
  std::memcpy(context.data, saved.data(), saved.size());
  context.num = static_cast<unsigned>(saved.size());
  hash.context_ = std::bit_cast<decltype(context_)>(context);
  return hash;
}

void Sha256::add(std::string_view bytes) {
  SHA256_Update(reinterpret_cast<SHA256_CTX*>(context_.data()), bytes.data(), bytes.size());
}

std::string Sha256::save() const {
  auto context = std::bit_cast<SHA256_CTX>(context_);
  std::string saved(saved_head, '\0');
  auto* next = reinterpret_cast<unsigned char*>(saved.data());
  for (const SHA_LONG* word : wordsOf(context)) {
    boost::endian::store_big_u32(next, *word);
    next += 4;
  }
  return saved.append(reinterpret_cast<const char*>(context.data), context.num);
}

std::string Sha256::digest() const {
  auto context = std::bit_cast<SHA256_CTX>(context_);
  std::string bytes(SHA256_DIGEST_LENGTH, '\0');
  SHA256_Final(reinterpret_cast<unsigned char*>(bytes.data()), &context);
  return bytes;
}

std::string sha256(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.digest();
}

std::string randomBytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (::getentropy(bytes.data(), count) != 0) {
    failWithErrno(ErrorCode::internal, "the system gave no random bytes");
  }
  return bytes;
}

}  // namespace daybook
