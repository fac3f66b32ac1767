#pragma once

#include <filesystem>

#include "engine/protocol/site_draft.h"

// A site made to fit a sample of the user's own CSV file.
namespace daybook {

protocol::SiteDraft draftSite(const std::filesystem::path& sample,
                              const protocol::DraftChoices& choices = {});

// As writeTemplate. The site takes its name from the folder.
std::vector<std::string> writeDraft(const protocol::SiteDraft& draft,
                                    const std::filesystem::path& folder);

}  // namespace daybook
