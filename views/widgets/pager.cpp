#include "views/widgets/pager.h"

#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

Pager::Pager(const QString& back, const QString& forward, std::function<void()> turned)
    : back_(button(back,
                   [this, turned] {
                     starts_.pop_back();
                     setNext({});
                     turned();
                   })),
      forward_(button(forward, [this, turned = std::move(turned)] {
        starts_.push_back(next_.value());
        setNext({});
        turned();
      })) {
  setLayout(across({back_, forward_}));
  setNext({});
}

void Pager::setNext(Cursor next) {
  next_ = std::move(next);
  back_->setEnabled(!starts_.empty());
  forward_->setEnabled(next_.has_value());
  setVisible(next_ || !starts_.empty());
}

void Pager::rewind() {
  starts_.clear();
  setNext({});
}

}  // namespace daybook::console
