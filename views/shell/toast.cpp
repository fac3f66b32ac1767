#include "views/shell/toast.h"

#include "views/theme/lettering.h"
#include "views/widgets/controls.h"

namespace daybook::console {

Toast::Toast(QWidget* parent) {
  setParent(parent);
  setObjectName("toast");
  line().addWidget(button(
                       tr("Dismiss"), [this] { hide(); }, "link"),
                   0, Qt::AlignTop);
  fade_.setSingleShot(true);
  fade_.setInterval(std::chrono::seconds(5));
  connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
  hide();
}

void Toast::pop(const QString& text, Tone tone) {
  const bool abnormal = tone >= Tone::warning;
  say(text, abnormal ? tone : Tone::accent);
  place();
  if (abnormal) {
    fade_.stop();
  } else {
    fade_.start();
  }
}

void Toast::place() {
  const QRect room = parentWidget()->rect();
  const int wanted = std::min(textWidth(font(), text()) + 150, room.width() * 2 / 3);
  resize(wanted, layout()->totalHeightForWidth(wanted));
  // Over the empty stretch of the status line, right of its middle, where it hides no figure.
  move(room.width() * 4 / 7 - width() / 2, room.height() - height() - space::tight);
}

}  // namespace daybook::console
