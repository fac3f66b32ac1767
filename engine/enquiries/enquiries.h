#pragma once

#include "engine/operations/operations.h"
#include "engine/protocol/enquiries.h"

namespace daybook {

protocol::Matches searchTransactions(const protocol::SearchTransactions& request,
                                     const Reading& reading);
protocol::ExportPage exportBook(const protocol::ExportBook& request, const Reading& reading);
std::vector<protocol::LogLine> endOfLogFile(const std::filesystem::path& site_folder);

void serveEnquiries(const Store& store, Operations& operations);

}  // namespace daybook
