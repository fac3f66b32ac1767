#pragma once

#include "engine/protocol/access.h"
#include "views/shell/shell.h"

namespace daybook::console {

// The dialogs that give a person or a program access, and take it away.
void askForUser(Shell& shell);
void askToChangeUser(Shell& shell, const protocol::UserInfo& user);
void askToRemoveUser(Shell& shell, const protocol::UserInfo& user);
void askForToken(Shell& shell);
void askToRevoke(Shell& shell, const protocol::TokenInfo& token);

}  // namespace daybook::console
