#include "engine/tls/session.h"

#include <openssl/x509v3.h>

#include <array>

#include "engine/tls/openssl.h"

namespace daybook::tls {

void Session::Free::operator()(SSL* session) const {
  SSL_free(session);
}

Session::Session(const Context& context) : handle_(SSL_new(context.handle())) {
  require(handle_ != nullptr, "cannot set up TLS");
  SSL_set_bio(handle_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_accept_state(handle_.get());
}

Session::Session(const Context& context, const std::string& host) : Session(context) {
  SSL* ssl = handle_.get();
  SSL_set_connect_state(ssl);
  if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) != 1) {
    std::string name = host;
    require(SSL_set1_host(ssl, host.c_str()) == 1, "not a host's name");
    SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, name.data());
  }
  ERR_clear_error();
  SSL_do_handshake(ssl);
}

bool Session::established() const {
  return SSL_is_init_finished(handle_.get()) == 1;
}

void Session::receive(std::string_view wire, std::string& plain) {
  SSL* ssl = handle_.get();
  ERR_clear_error();
  BIO_write(SSL_get_rbio(ssl), wire.data(), static_cast<int>(wire.size()));
  std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> record;
  int size = 0;
  while ((size = SSL_read(ssl, record.data(), record.size())) > 0) {
    plain.append(record.data(), static_cast<std::size_t>(size));
  }
  const int outcome = SSL_get_error(ssl, size);
  if (outcome != SSL_ERROR_WANT_READ && outcome != SSL_ERROR_ZERO_RETURN) {
    fail(ErrorCode::unreachable, "TLS failed: {}", lastProblem());
  }
}

void Session::send(std::string_view plain) {
  std::size_t taken = 0;
  if (!plain.empty() && SSL_write_ex(handle_.get(), plain.data(), plain.size(), &taken) != 1) {
    fail(ErrorCode::unreachable, "TLS failed: {}", lastProblem());
  }
}

void Session::sayGoodbye() {
  SSL_shutdown(handle_.get());
  ERR_clear_error();
}

bool Session::hasOutput() const {
  return BIO_ctrl_pending(SSL_get_wbio(handle_.get())) > 0;
}

void Session::takeOutput(std::string& wire) {
  BIO* output = SSL_get_wbio(handle_.get());
  wire.resize(BIO_ctrl_pending(output));
  BIO_read(output, wire.data(), static_cast<int>(wire.size()));
  // Such a buffer never shrinks.
  if (wire.size() > std::size_t{2} * SSL3_RT_MAX_PLAIN_LENGTH) {
    SSL_set0_wbio(handle_.get(), BIO_new(BIO_s_mem()));
  }
}

std::optional<std::string> Session::distrust() const {
  if (SSL_get0_peer_certificate(handle_.get()) == nullptr) {
    return "there is no certificate";
  }
  const long verdict = SSL_get_verify_result(handle_.get());
  return verdict == X509_V_OK ? std::nullopt
                              : std::optional<std::string>(X509_verify_cert_error_string(verdict));
}

std::string Session::peerFingerprint() const {
  const X509* certificate = SSL_get0_peer_certificate(handle_.get());
  if (certificate == nullptr) {
    fail(ErrorCode::unreachable, "the server showed no certificate");
  }
  return fingerprintOf(certificate);
}

}  // namespace daybook::tls
