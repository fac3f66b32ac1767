#include "engine/protocol/site_socket.h"

#include <fcntl.h>
#include <fmt/core.h>

namespace daybook::protocol {

SiteSocket::SiteSocket(const std::filesystem::path& folder)
    : folder_(Descriptor::open(folder, O_PATH | O_DIRECTORY)) {}

std::string SiteSocket::address() const {
  return fmt::format("/proc/self/fd/{}/daybook.sock", folder_.get());
}

}  // namespace daybook::protocol
