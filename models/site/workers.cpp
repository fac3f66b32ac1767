#include "models/site/workers.h"

#include <QCoreApplication>

namespace daybook::console {

void post(const QPointer<QObject>& context, std::function<void()> deliver) {
  // Only the GUI thread may look at `context`, so the application is the addressee.
  QMetaObject::invokeMethod(
      QCoreApplication::instance(),
      [context, deliver = std::move(deliver)] {
        if (context) {
          deliver();
        }
      },
      Qt::QueuedConnection);
}

Workers::Workers(int threads) {
  pool_.setMaxThreadCount(threads);
}

Workers& Workers::shared() {
  static Workers workers(64);
  // Work that ends posts to the application, which must therefore outlive it.
  [[maybe_unused]] static const bool awaited = [] {
    qAddPostRoutine([] { workers.pool_.waitForDone(); });
    return true;
  }();
  return workers;
}

void Workers::run(std::function<void()> work) {
  pool_.start(std::move(work));
}

}  // namespace daybook::console
