#pragma once

#include <string>

// Both take a fifth of a second and 32 MiB, on purpose.
namespace daybook {

// "scrypt:N:r:p:SALT:HASH". Refuses a password that is too short or too long.
std::string hashPassword(std::string_view password);
// With nothing stored it takes as long, so that the time does not tell which names exist.
bool passwordMatches(std::string_view password, std::string_view stored);

}  // namespace daybook
