#pragma once

#include <vector>

#include "engine/tls/context.h"

namespace daybook::tls {

inline constexpr std::string_view site_certificate_file = "site.crt";
inline constexpr std::string_view site_key_file = "site.key";

// A server's context with the site's own key, which is made if the folder has none.
//
// site.crt is an authority that never changes, and is what a client takes as its CA file. The
// certificate that the server shows is issued here, for the names and addresses of the day. So a
// machine that gets a new address outdates neither that file nor the fingerprint.
Context siteContext(const std::filesystem::path& folder, const std::vector<std::string>& hosts);

}  // namespace daybook::tls
