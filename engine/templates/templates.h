#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace daybook {

struct SiteTemplate {
  std::string name;
  std::string summary;
};

// Those that a user may start a site from.
std::vector<SiteTemplate> siteTemplates();

// Copies a template into the folder, which is made if need be, and gives the files' names. It
// overwrites nothing. The site exists once it has been applied.
std::vector<std::string> writeTemplate(const std::string& name,
                                       const std::filesystem::path& folder);

// The same for any folder that daybook_embed has built in, such as "demo/shop".
std::vector<std::string> writeEmbedded(const std::string& embedded,
                                       const std::filesystem::path& folder);

// The same for texts, by their paths from the folder.
std::vector<std::string> writeNewFiles(const std::map<std::string, std::string>& files,
                                       const std::filesystem::path& folder);

}  // namespace daybook
