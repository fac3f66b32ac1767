#pragma once

#include <filesystem>
#include <memory>
#include <string>

struct ssl_ctx_st;
struct x509_st;

namespace daybook::tls {

// The settings and certificates of one side. Copies share them, and any thread may use one.
class Context {
 public:
  // Both are PEM files. The first has the server's certificate, then any others of its chain.
  static Context forServer(const std::filesystem::path& certificates,
                           const std::filesystem::path& key);
  // Trusts the certificates in `ca_file` or, if that is empty, the system's.
  static Context forClient(const std::filesystem::path& ca_file);
  // Trusts nothing.
  Context();

  // Of a server.
  std::string fingerprint() const;
  ssl_ctx_st* handle() const { return handle_.get(); }

 private:
  std::shared_ptr<ssl_ctx_st> handle_;
};

// The SHA-256 of its public key, so it outlasts a renewal: 16 groups of 4 hexadecimal digits.
std::string fingerprintOf(const x509_st* certificate);
// As above, from one that was typed or pasted in either case, with any spaces, colons or dashes.
std::string parseFingerprint(std::string_view text);

}  // namespace daybook::tls
