#pragma once

#include "engine/store/commit.h"

namespace daybook {

// Records that the commit's actor did something. The action is a past tense ("cancelled"), the
// subject a kind and a name ("monitor sales"), and the detail holds the reason, if one was given.
void journal(Commit& commit, std::string_view action, std::string_view subject,
             std::string_view detail = {});

// Gives the reason without its surrounding blanks, and refuses an empty one. `action` completes
// "give a reason for …".
std::string requiredReason(std::string_view reason, std::string_view action);

}  // namespace daybook
