#pragma once

#include "engine/client/client.h"
#include "engine/protocol/masters.h"

namespace daybook {

// Sends the file as the request's body. Errors name it.
protocol::Imported importRecords(Client& client, protocol::ImportRecords request,
                                 const std::filesystem::path& path);

}  // namespace daybook
