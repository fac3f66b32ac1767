#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace daybook {

struct SiteUrl {
  bool secure = true;
  // An IPv6 address has no brackets here.
  std::string host;
  std::string port;

  // "https://ho.example:8640". With no scheme it is https, and with no port either, 8640.
  static SiteUrl parse(std::string_view text);
  // "ho.example:8640"
  std::string authority() const;
  std::string text() const;
};

// The way to a site's engine, and who is calling.
struct Endpoint {
  // For the site's socket, unless there is a URL.
  std::filesystem::path folder;
  std::optional<SiteUrl> url;
  // With none, the caller on the site's socket is its owner.
  std::string token;
  // Makes that owner start with [console] role.
  bool is_console = false;
  // The only key that the server may show. With none, its certificate must be for the URL's host,
  // and signed by an authority in `ca_file` or, failing that, of the system.
  std::string fingerprint;
  std::filesystem::path ca_file;
};

}  // namespace daybook
