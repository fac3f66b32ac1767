#include "engine/access/password.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <QList>
#include <QString>

#include "engine/books/sha256.h"
#include "engine/protocol/access.h"
#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook {
namespace {

constexpr std::string_view scrypt_costs = "scrypt:32768:8:3:";
constexpr qsizetype longest_password = 256;

// Keyboards differ in how they spell an accented letter.
QString normalised(std::string_view password) {
  return QString::fromUtf8(password.data(), std::ssize(password))
      .normalized(QString::NormalizationForm_KC);
}

// `recipe` is a stored password up to its hash.
std::string withHash(std::string_view password, std::string_view recipe) {
  const std::vector<std::string_view> parts = split(recipe, ':');
  const auto cost = [&](std::size_t at) { return std::stoull(std::string(parts.at(at))); };
  const std::string_view salt = parts.at(4);
  const std::string text = normalised(password).toStdString();
  std::string hash(32, '\0');
  if (EVP_PBE_scrypt(text.data(), text.size(), reinterpret_cast<const unsigned char*>(salt.data()),
                     salt.size(), cost(1), cost(2), cost(3), 64 * limits::mebibyte,
                     reinterpret_cast<unsigned char*>(hash.data()), hash.size()) != 1) {
    fail(ErrorCode::unavailable, "there is not enough memory to check a password");
  }
  return fmt::format("{}:{}", recipe, hexadecimal(hash));
}

std::string newRecipe() {
  return std::string(scrypt_costs) + hexadecimal(randomBytes(16));
}

}  // namespace

std::string hashPassword(std::string_view password) {
  const qsizetype length = normalised(password).toUcs4().size();
  if (std::cmp_less(length, protocol::shortest_password) || length > longest_password) {
    fail(ErrorCode::invalid, "password: must have from {} to {} characters",
         protocol::shortest_password, longest_password);
  }
  return withHash(password, newRecipe());
}

bool passwordMatches(std::string_view password, std::string_view stored) {
  const std::string given =
      withHash(password, stored.empty() ? newRecipe() : stored.substr(0, stored.rfind(':')));
  return given.size() == stored.size() &&
         CRYPTO_memcmp(given.data(), stored.data(), given.size()) == 0;
}

}  // namespace daybook
