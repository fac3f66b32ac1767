#include "engine/tls/context.h"

#include <array>

#include "engine/tls/openssl.h"
#include "engine/values/text.h"

namespace daybook::tls {

Context::Context() : handle_(SSL_CTX_new(TLS_method()), SSL_CTX_free) {
  require(handle_ != nullptr, "cannot set up TLS");
  SSL_CTX_set_min_proto_version(handle(), TLS1_2_VERSION);
  SSL_CTX_set_cipher_list(handle(), "ECDHE+AESGCM:ECDHE+CHACHA20");
  SSL_CTX_set_options(handle(), SSL_OP_NO_RENEGOTIATION);
  // Tickets resume a session as well, and cost the server no memory.
  SSL_CTX_set_session_cache_mode(handle(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_default_passwd_cb(handle(), noPassphrase);
}

Context Context::forServer(const std::filesystem::path& certificates,
                           const std::filesystem::path& key) {
  namespace fs = std::filesystem;
  Context context;
  require(SSL_CTX_use_certificate_chain_file(context.handle(), certificates.c_str()) == 1,
          "cannot read a PEM certificate from " + certificates.string());
  require(SSL_CTX_use_PrivateKey_file(context.handle(), key.c_str(), SSL_FILETYPE_PEM) == 1 &&
              SSL_CTX_check_private_key(context.handle()) == 1,
          key.string() + " is not that certificate's key, in PEM and without a passphrase");
  if ((fs::status(key).permissions() & fs::perms::others_read) != fs::perms::none) {
    fail(ErrorCode::invalid, "everybody may read the key {}; run chmod o-rwx on it", key.string());
  }
  return context;
}

Context Context::forClient(const std::filesystem::path& ca_file) {
  Context context;
  if (ca_file.empty()) {
    require(SSL_CTX_set_default_verify_paths(context.handle()) == 1,
            "cannot read the system's certificates");
  } else {
    require(SSL_CTX_load_verify_file(context.handle(), ca_file.c_str()) == 1,
            "cannot read a PEM certificate from " + ca_file.string());
  }
  return context;
}

std::string Context::fingerprint() const {
  return fingerprintOf(SSL_CTX_get0_certificate(handle()));
}

std::string fingerprintOf(const X509* certificate) {
  unsigned char* key = nullptr;
  const int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key);
  require(size > 0, "the certificate has no key");
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(key, static_cast<std::size_t>(size), digest.data());
  OPENSSL_free(key);
  return parseFingerprint(hexadecimal(std::string(digest.begin(), digest.end())));
}

std::string parseFingerprint(std::string_view text) {
  std::string digits = lowerCase(trimmed(text));
  std::erase_if(digits,
                [](char letter) { return letter == ' ' || letter == ':' || letter == '-'; });
  if (digits.size() != 64 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    fail(ErrorCode::invalid, "a fingerprint has 64 hexadecimal digits");
  }
  for (std::size_t at = 60; at > 0; at -= 4) {
    digits.insert(at, "-");
  }
  return digits;
}

}  // namespace daybook::tls
