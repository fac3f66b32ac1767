#pragma once

#include "engine/client/client.h"
#include "engine/definitions/branch_files.h"

namespace daybook {

// On the parent's own machine: links the site to a new branch, sends it the master files, and
// writes all that the branch needs into `out`, which must not exist yet. Gives the records sent.
std::int64_t addBranch(Client& parent, const std::filesystem::path& parent_folder, NewBranch branch,
                       bool must_report, const std::filesystem::path& out);

}  // namespace daybook
