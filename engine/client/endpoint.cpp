#include "engine/client/endpoint.h"

#include <algorithm>

#include "engine/protocol/network.h"
#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook {

SiteUrl SiteUrl::parse(std::string_view text) {
  const std::string whole = lowerCase(trimmed(text));
  std::string_view rest = whole;
  SiteUrl url{.secure = !rest.starts_with("http://"), .port = "8640"};
  if (!url.secure || rest.starts_with("https://")) {
    rest.remove_prefix(rest.find('/') + 2);
    url.port = url.secure ? "443" : "80";
  }
  rest.remove_suffix(rest.ends_with('/') ? 1 : 0);
  if (const std::size_t colon = rest.rfind(':');
      colon != std::string_view::npos && !rest.ends_with(']')) {
    url.port = rest.substr(colon + 1);
    rest = rest.substr(0, colon);
  }
  const bool bracketed = rest.starts_with('[') && rest.ends_with(']');
  url.host = bracketed ? rest.substr(1, rest.size() - 2) : rest;
  const auto fits = [bracketed](char letter) {
    return isLetter(letter) || isDigit(letter) || letter == '.' || letter == '-' || letter == '_' ||
           (bracketed && (letter == ':' || letter == '%'));
  };
  // It is not cited, because a wrong one may well hold a password.
  if (url.host.empty() || !std::ranges::all_of(url.host, fits) || !protocol::isPort(url.port)) {
    fail(ErrorCode::invalid,
         "a site's address looks like https://ho.example:8640, with no name, password or path");
  }
  return url;
}

std::string SiteUrl::authority() const {
  return (host.find(':') == std::string::npos ? host : '[' + host + ']') + ':' + port;
}

std::string SiteUrl::text() const {
  return (secure ? "https://" : "http://") + authority();
}

}  // namespace daybook
