#pragma once

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <memory>

#include "engine/values/error.h"

// For this folder alone.
namespace daybook::tls {

struct Release {
  void operator()(BIO* bio) const { BIO_free(bio); }
  void operator()(EVP_PKEY* key) const { EVP_PKEY_free(key); }
  void operator()(X509* certificate) const { X509_free(certificate); }
  void operator()(X509_EXTENSION* extension) const { X509_EXTENSION_free(extension); }
};
template <class T>
using Owned = std::unique_ptr<T, Release>;

// Takes the first of this thread's errors, which is the cause of the others.
inline std::string lastProblem() {
  const unsigned long code = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(code)) {
    return std::generic_category().message(ERR_GET_REASON(code));
  }
  const char* reason = ERR_reason_error_string(code);
  return reason != nullptr ? reason : "OpenSSL gave no reason";
}

inline void require(bool done, std::string_view otherwise) {
  if (!done) {
    fail(ErrorCode::invalid, "{}: {}", otherwise, lastProblem());
  }
}

// OpenSSL would ask for it on the terminal.
inline int noPassphrase(char* /*text*/, int /*size*/, int /*writing*/, void* /*data*/) {
  return -1;
}

}  // namespace daybook::tls
