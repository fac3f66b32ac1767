#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "engine/values/descriptor.h"

namespace daybook::host {

// The children of this process. It adopts every orphan below it, so that no descendant gets away by
// forking twice or by starting a session.
class Children {
 public:
  Children();

  // Readable when a child has ended.
  int descriptor() const { return signals_.get(); }
  // Reaps those that have ended. Gives the wait status of `wanted`, if it is one of them.
  std::optional<int> reap(pid_t wanted);
  // Kills every descendant, and returns when none is left.
  void endAll();

 private:
  Descriptor signals_;
};

// "was ended by signal 11 (Segmentation fault)", "exited with status 3"
std::string describeWaitStatus(int status);

}  // namespace daybook::host
