#include "engine/polling/carrier.h"

namespace daybook::polling {

void Carrier::take(Turn turn, std::function<void(const std::optional<TurnResult>&)> then) {
  turn.link = link_.name;
  links_.exchange(std::move(turn),
                  [self = shared_from_this(), next = std::move(then)](
                      const std::optional<Error>& error, const TurnResult& result) {
                    if (error) {
                      self->setFault(error->what());
                    }
                    next(error ? std::nullopt : std::optional(result));
                  });
}

void Carrier::later(Duration pause, Task task) {
  // The task holds its own timer, which holds the task until that has run.
  const auto timer = std::make_shared<EventLoop::Timer>();
  *timer =
      store_.background.after(pause, [self = shared_from_this(), timer, due = std::move(task)] {
        if (!self->stopped()) {
          due();
        }
      });
}

}  // namespace daybook::polling
