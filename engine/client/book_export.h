#pragma once

#include <functional>

#include "engine/client/client.h"
#include "engine/protocol/enquiries.h"

namespace daybook {

enum class ExportFormat { csv, json };

// Hands the whole export to `write`, a page at a time, and gives the number of rows. JSON is one
// array of objects, whose values are all strings.
std::int64_t writeExport(Client& client, protocol::ExportBook request, ExportFormat format,
                         const std::function<void(std::string_view)>& write);

// As CSV for a spreadsheet. Only a .csv file is replaced, and that whole or not at all.
std::int64_t saveExport(Client& client, const protocol::ExportBook& request,
                        const std::filesystem::path& path);

}  // namespace daybook
