#pragma once

#include "engine/operations/operations.h"
#include "engine/queues/board.h"

namespace daybook {

// Items as users see them. For readers.
class ItemView {
 public:
  ItemView(Store& store, const Board& board) : store_(store), board_(board) {}

  // One sentence, which names the failure, the stopped monitor, the item ahead or the back-off.
  std::string why(const Reading& reading, const Item& item) const;
  protocol::ItemInfo info(const Reading& reading, const Item& item) const;

 private:
  std::optional<std::string> whyMonitorRests(const std::string& queue) const;

  Store& store_;
  const Board& board_;
};

}  // namespace daybook
