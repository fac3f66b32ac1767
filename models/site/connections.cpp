#include "models/site/connections.h"

namespace daybook::console {

std::shared_ptr<Client> Connections::take() {
  if (!endpoint_.url) {
    return std::make_shared<Client>(endpoint_);
  }
  const std::lock_guard lock(mutex_);
  if (spare_.empty()) {
    spare_.push_back(std::make_unique<Client>(endpoint_));
  }
  Client* client = spare_.back().release();
  spare_.pop_back();
  return {client, [this](Client* returned) {
            const std::lock_guard again(mutex_);
            spare_.emplace_back(returned);
          }};
}

}  // namespace daybook::console
