#pragma once

#include <QCoreApplication>
#include <QTimer>

#include "views/widgets/banner.h"

namespace daybook::console {

// What came of a command, floating at the foot of its parent so that nothing moves to make room.
class Toast : public Notice {
  Q_DECLARE_TR_FUNCTIONS(Toast)

 public:
  explicit Toast(QWidget* parent);

  void pop(const QString& text, Tone tone);
  void place();

 private:
  QTimer fade_;
};

}  // namespace daybook::console
