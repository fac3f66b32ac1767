#include "engine/tls/site_certificate.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include "engine/tls/openssl.h"
#include "engine/values/descriptor.h"
#include "engine/values/text.h"

namespace daybook::tls {
namespace {

namespace fs = std::filesystem;

using Extensions = std::vector<std::pair<int, std::string>>;

constexpr std::string_view not_made = "cannot make the site's certificate";

// With no issuer, it is its own.
Owned<X509> issue(EVP_PKEY* key, const std::string& name, X509* issuer, Extensions extensions) {
  Owned<X509> made(X509_new());
  std::uint64_t serial = 0;
  require(made && RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1,
          not_made);
  X509* certificate = made.get();
  issuer = issuer != nullptr ? issuer : certificate;
  X509_set_version(certificate, X509_VERSION_3);
  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial | 1U);
  // A till's clock may be far out.
  X509_time_adj_ex(X509_getm_notBefore(certificate), -366, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(certificate), 30 * 366, 0, nullptr);
  X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_UTF8,
                             reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  X509_set_issuer_name(certificate, X509_get_subject_name(issuer));
  X509_set_pubkey(certificate, key);

  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, certificate, nullptr, nullptr, 0);
  extensions.emplace_back(NID_subject_key_identifier, "hash");
  extensions.emplace_back(NID_authority_key_identifier, "keyid:always");
  for (const auto& [kind, value] : extensions) {
    const Owned<X509_EXTENSION> extension(
        X509V3_EXT_conf_nid(nullptr, &context, kind, value.c_str()));
    require(extension && X509_add_ext(certificate, extension.get(), -1) == 1, not_made);
  }
  require(X509_sign(certificate, key, EVP_sha256()) > 0, not_made);
  return made;
}

// Whole or not at all.
template <class Write>
void savePem(const fs::path& file, const Write& write) {
  const fs::path draft = file.string() + ".new";
  const Descriptor output = Descriptor::open(draft, O_WRONLY | O_CREAT | O_TRUNC);
  const Owned<BIO> sink(BIO_new_fd(output.get(), BIO_NOCLOSE));
  require(write(sink.get()) == 1, "cannot write " + file.string());
  if (::fsync(output.get()) != 0 || ::rename(draft.c_str(), file.c_str()) != 0 ||
      ::fsync(Descriptor::open(file.parent_path(), O_RDONLY | O_DIRECTORY).get()) != 0) {
    failWithErrno(ErrorCode::unavailable, "cannot write " + file.string());
  }
}

void makeKey(const fs::path& file) {
  const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  require(key != nullptr, not_made);
  savePem(file, [&](BIO* sink) {
    return PEM_write_bio_PrivateKey(sink, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  });
}

void makeAuthority(const fs::path& file, const fs::path& key_file) {
  const Owned<BIO> source(BIO_new_file(key_file.c_str(), "re"));
  const Owned<EVP_PKEY> key(
      source ? PEM_read_bio_PrivateKey(source.get(), nullptr, noPassphrase, nullptr) : nullptr);
  require(key != nullptr, "cannot read " + key_file.string());
  // One CA file may hold those of several sites, so each has a name of its own.
  const std::string print = fingerprintOf(issue(key.get(), "Daybook", nullptr, {}).get());
  const Owned<X509> authority = issue(key.get(), "Daybook site " + print.substr(0, 19), nullptr,
                                      {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
                                       {NID_key_usage, "critical,keyCertSign"}});
  savePem(file, [&](BIO* sink) { return PEM_write_bio_X509(sink, authority.get()); });
}

std::string alternativeNames(const std::vector<std::string>& hosts) {
  std::vector<std::string> names;
  for (const std::string& host : hosts) {
    in6_addr parsed{};
    const bool is_address = ::inet_pton(AF_INET, host.c_str(), &parsed) == 1 ||
                            ::inet_pton(AF_INET6, host.c_str(), &parsed) == 1;
    names.push_back((is_address ? "IP:" : "DNS:") + host);
  }
  return joined(names, ",");
}

}  // namespace

Context siteContext(const fs::path& folder, const std::vector<std::string>& hosts) {
  const fs::path key_file = folder / site_key_file;
  const fs::path authority_file = folder / site_certificate_file;
  if (!fs::exists(key_file)) {
    fs::remove(authority_file);
    makeKey(key_file);
  }
  if (!fs::exists(authority_file)) {
    makeAuthority(authority_file, key_file);
  }
  Context context = Context::forServer(authority_file, key_file);
  const Owned<X509> shown = issue(SSL_CTX_get0_privatekey(context.handle()), "Daybook engine",
                                  SSL_CTX_get0_certificate(context.handle()),
                                  {{NID_basic_constraints, "critical,CA:FALSE"},
                                   {NID_key_usage, "critical,digitalSignature"},
                                   {NID_ext_key_usage, "serverAuth"},
                                   {NID_subject_alt_name, alternativeNames(hosts)}});
  require(SSL_CTX_use_certificate(context.handle(), shown.get()) == 1, not_made);
  return context;
}

}  // namespace daybook::tls
