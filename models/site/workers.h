#pragma once

#include <QPointer>
#include <QThreadPool>

#include <functional>
#include <memory>

#include "engine/values/error.h"

namespace daybook::console {

using OnError = std::function<void(const Error&)>;

// From any thread: runs `deliver` on the GUI thread, unless `context` has gone by then.
void post(const QPointer<QObject>& context, std::function<void()> deliver);

// Threads for all that may block. With one thread, work runs in the order given.
class Workers {
 public:
  explicit Workers(int threads);

  // Has so many threads that no call waits for another.
  static Workers& shared();

  void run(std::function<void()> work);

  // `work` may outlive `context`, so it owns what it uses. One of the other two follows on the GUI
  // thread, if `context` still lives.
  template <class Work, class Done>
  void run(QObject* context, Work work, Done done, OnError failed) {
    run([alive = QPointer(context), work = std::move(work), done = std::move(done),
         failed = std::move(failed)] {
      try {
        auto result = std::make_shared<decltype(work())>(work());
        post(alive, [done, result] { done(std::move(*result)); });
      } catch (const std::exception&) {
        post(alive, [failed, error = currentError()] { failed(error); });
      }
    });
  }

 private:
  // Its destructor waits for the work that was given.
  QThreadPool pool_;
};

}  // namespace daybook::console
