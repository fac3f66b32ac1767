#include "engine/polling/packet.h"

#include <openssl/evp.h>
#include <zstd.h>

#include "engine/books/sha256.h"
#include "engine/protocol/codec.h"
#include "engine/values/limits.h"
#include "engine/values/number.h"

namespace daybook::polling {
namespace {

// A sealed packet is the format's mark, a nonce, AES-256-GCM of zstd of the text, and the tag.
constexpr std::string_view format_mark = "DYBK1";
constexpr std::size_t nonce_bytes = 12;
constexpr std::size_t tag_bytes = 16;

using Cipher = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

const unsigned char* bytesOf(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

// Encrypts `text` in place and fills in the tag, or decrypts it and tells whether the tag is right.
bool runCipher(bool encrypt, const std::string& key, std::string_view nonce, std::string& text,
               std::string& tag) {
  const Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
  auto* bytes = reinterpret_cast<unsigned char*>(text.data());
  int size = 0;
  return EVP_CipherInit(cipher.get(), EVP_aes_256_gcm(), bytesOf(key), bytesOf(nonce),
                        encrypt ? 1 : 0) == 1 &&
         EVP_CipherUpdate(cipher.get(), bytes, &size, bytes, static_cast<int>(text.size())) == 1 &&
         (encrypt ||
          EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_SET_TAG, tag_bytes, tag.data()) == 1) &&
         EVP_CipherFinal_ex(cipher.get(), bytes, &size) == 1 &&
         (!encrypt ||
          EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, tag_bytes, tag.data()) == 1);
}

std::string compressed(std::string_view text) {
  std::string small(ZSTD_compressBound(text.size()), '\0');
  small.resize(ZSTD_compress(small.data(), small.size(), text.data(), text.size(), 3));
  return small;
}

std::string expanded(std::string_view small) {
  const auto size = ZSTD_getFrameContentSize(small.data(), small.size());
  std::string text(size <= 2 * limits::audit_bytes ? size : 0, '\0');
  if (ZSTD_decompress(text.data(), text.size(), small.data(), small.size()) != size) {
    fail(ErrorCode::invalid, "the packet cannot be expanded");
  }
  return text;
}

std::string_view takePart(std::string_view& text, char separator) {
  const std::size_t end = text.find(separator);
  if (end == std::string_view::npos) {
    fail(ErrorCode::invalid, "the packet ends too soon");
  }
  return std::exchange(text, text.substr(end + 1)).substr(0, end);
}

}  // namespace

// Names and keys have no tabs, and the engine's JSON has no line breaks.
void appendEntry(std::string& text, const Entry& entry) {
  text.append(nameOf(entry.kind)) += '\t';
  appendInteger(text, entry.mark);
  for (const std::string_view part : {std::string_view(entry.origin), std::string_view(entry.type),
                                      std::string_view(entry.key), entry.date.text()}) {
    text.append(1, '\t').append(part);
  }
  text += '\t';
  appendInteger(text, entry.amount.minor);
  text.append(1, '\t').append(entry.data);
}

Entry parseEntry(std::string_view line) {
  const auto part = [&] { return takePart(line, '\t'); };
  return {protocol::parseNamed<EntryKind>(part()),
          parseScaled(part(), 0),
          std::string(part()),
          std::string(part()),
          std::string(part()),
          Date::parse(part()),
          {parseScaled(part(), 0)},
          std::string(line)};
}

std::string packetText(const Packet& packet) {
  std::string text = protocol::toJson(packet.head) + '\n';
  for (const Entry& entry : packet.entries) {
    appendEntry(text, entry);
    text += '\n';
  }
  return text;
}

Packet parsePacket(std::string_view text) {
  if (!isUtf8(text)) {
    fail(ErrorCode::invalid, "the packet is not UTF-8");
  }
  Packet packet{protocol::fromJson<PacketHead>(takePart(text, '\n'))};
  while (!text.empty()) {
    packet.entries.push_back(parseEntry(takePart(text, '\n')));
  }
  return packet;
}

PacketSeal::PacketSeal(std::string_view secret, std::string_view from, std::string_view to)
    : key_(sha256(fmt::format("{}\n{}\n{}\n", format_mark, from, to) + sha256(secret))) {}

std::string PacketSeal::seal(const Packet& packet) const {
  const std::string nonce = randomBytes(nonce_bytes);
  std::string text = compressed(packetText(packet));
  std::string tag(tag_bytes, '\0');
  if (!runCipher(true, key_, nonce, text, tag)) {
    fail(ErrorCode::internal, "a packet could not be encrypted");
  }
  return std::string(format_mark) + nonce + text + tag;
}

Packet PacketSeal::open(std::string_view sealed) const {
  constexpr std::size_t head = format_mark.size() + nonce_bytes;
  if (sealed.size() > head + tag_bytes && sealed.starts_with(format_mark)) {
    std::string text(sealed.substr(head, sealed.size() - head - tag_bytes));
    std::string tag(sealed.substr(sealed.size() - tag_bytes));
    if (runCipher(false, key_, sealed.substr(format_mark.size(), nonce_bytes), text, tag)) {
      return parsePacket(expanded(text));
    }
  }
  throw unopenedPacket();
}

Error unopenedPacket() {
  return {ErrorCode::unauthorized,
          "the packet is damaged, or the two sites do not have the same link and secret"};
}

}  // namespace daybook::polling
