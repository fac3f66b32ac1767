#pragma once

#include "engine/operations/operations.h"
#include "engine/queues/board.h"

namespace daybook {

// Names the failure, the stopped monitor, the item ahead or the back-off.
struct Explanation {
  std::string sentence;
  // Without the words that every item of a monitor would begin with.
  std::string brief;
};

// Items as users see them. For readers.
class ItemView {
 public:
  ItemView(Store& store, const Board& board) : store_(store), board_(board) {}

  Explanation why(const Reading& reading, const Item& item) const;
  protocol::ItemInfo info(const Reading& reading, const Item& item) const;

 private:
  std::optional<Explanation> whyMonitorRests(const std::string& queue) const;

  Store& store_;
  const Board& board_;
};

}  // namespace daybook
