#pragma once

#include <QPushButton>

#include <functional>
#include <optional>

namespace daybook::console {

// Two buttons that turn the pages of a list that is paged by key. It is hidden while there is only
// one page. A cursor is whatever the engine gave as a page's `next`.
class Pager : public QWidget {
 public:
  using Cursor = std::optional<std::string>;

  Pager(const QString& back, const QString& forward, std::function<void()> turned);

  // Where the present page starts; nothing for the first.
  Cursor start() const { return starts_.empty() ? Cursor() : starts_.back(); }
  void setNext(Cursor next);
  // To the first page, without telling.
  void rewind();

 private:
  std::vector<std::string> starts_;
  Cursor next_;
  QPushButton* back_;
  QPushButton* forward_;
};

}  // namespace daybook::console
