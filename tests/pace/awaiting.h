#pragma once

#include <QApplication>
#include <QTimer>

#include "engine/values/error.h"

namespace daybook::console {

// Unlike QTest::qWaitFor, it does not sleep between looks, which would count as the page's time.
inline void awaitCondition(const std::function<bool()>& condition, std::string_view what) {
  QTimer patience;
  patience.setSingleShot(true);
  patience.start(std::chrono::seconds(60));
  while (!condition()) {
    if (!patience.isActive()) {
      fail(ErrorCode::internal, "gave up waiting for {}", what);
    }
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

}  // namespace daybook::console
