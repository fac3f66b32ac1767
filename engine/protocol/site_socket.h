#pragma once

#include "engine/values/descriptor.h"

namespace daybook::protocol {

// The address of a site's Unix socket, valid while this lives. It goes through a descriptor of the
// folder, because the folder's own path may not fit the 108 bytes of an address.
class SiteSocket {
 public:
  explicit SiteSocket(const std::filesystem::path& folder);

  std::string address() const;

 private:
  Descriptor folder_;
};

}  // namespace daybook::protocol
