#pragma once

#include "engine/protocol/files.h"
#include "engine/protocol/site.h"

namespace daybook::console {

// What a CSV file's header suggests: the type whose fields it fits best, and how its rows get
// their keys. Only a starting point for the user.
protocol::FileOptions guessOptions(const std::vector<std::string>& columns,
                                   const std::vector<protocol::TypeInfo>& types,
                                   const std::string& file_name);

}  // namespace daybook::console
