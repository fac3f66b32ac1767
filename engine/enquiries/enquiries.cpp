#include "engine/enquiries/enquiries.h"

namespace daybook {

void serveEnquiries(const Store& store, Operations& operations) {
  operations.read<protocol::SearchTransactions>(searchTransactions);
  operations.read<protocol::ExportBook>(exportBook);
  operations.read<protocol::ReadLog>([&store](const auto& /*request*/, const Reading& /*reading*/) {
    return endOfLogFile(store.folder);
  });
}

}  // namespace daybook
