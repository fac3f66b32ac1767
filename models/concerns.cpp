#include "models/concerns.h"

namespace daybook::console {

bool heldUp(const protocol::QueueStatus& queue) {
  return queue.depth > 0 &&
         (queue.state == MonitorState::stopped || queue.state == MonitorState::blocked ||
          queue.state == MonitorState::failed);
}

bool isAtWork(const protocol::QueueStatus& queue) {
  return queue.state != MonitorState::stopped && queue.state != MonitorState::failed;
}

}  // namespace daybook::console
