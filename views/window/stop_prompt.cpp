#include "views/window/stop_prompt.h"

#include <QSystemTrayIcon>

#include "models/concerns.h"
#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class StopPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(StopPrompt)

 public:
  StopPrompt(QWidget* parent, const LiveSite& site, std::function<void()> stop,
             std::function<void()> stay)
      : Prompt(parent, isDemo(site) ? tr("End the demo?") : tr("Stop the engine?"),
               consequences(site)) {
    if (stay) {
      addChoice(QSystemTrayIcon::isSystemTrayAvailable() ? tr("Keep Running in the Tray")
                                                         : tr("Keep Running, Minimised"),
                std::move(stay));
    }
    addChoice(isDemo(site) ? tr("End Demo") : tr("Stop Engine"), std::move(stop), "danger");
  }

 private:
  static bool isDemo(const LiveSite& site) { return site.place().hosting == Hosting::demo; }

  static QString consequences(const LiveSite& site) {
    if (isDemo(site)) {
      return tr(
          "The demo's tills and engine run in this window. They will stop, and the shop will "
          "be deleted with all that was submitted to it.");
    }
    std::int64_t running = 0;
    std::int64_t waiting = 0;
    for (const protocol::QueueStatus& queue : site.status().queues) {
      running += isAtWork(queue) ? 1 : 0;
      waiting += queue.depth;
    }
    const Format& format = site.format();
    QStringList sentences{
        tr("The engine of %1 runs in this window. Until it is started again, nothing is accepted "
           "or posted.")
            .arg(toQt(site.info().name))};
    if (running > 0) {
      sentences << format.counted(running, tr("%1 monitor will stop."),
                                  tr("%1 monitors will stop."));
    }
    if (const auto& address = site.status().engine.listen) {
      sentences << tr("Senders will get no answer at %1.").arg(toQt(*address));
    }
    if (waiting > 0) {
      sentences << format.counted(waiting, tr("%1 waiting item is kept."),
                                  tr("%1 waiting items are kept."));
    }
    return sentences.join(' ');
  }
};

}  // namespace

void askBeforeStopping(QWidget* parent, const LiveSite& site, const QString& unsaved_work,
                       std::function<void()> stop, std::function<void()> stay) {
  auto* prompt = new StopPrompt(parent, site, std::move(stop), std::move(stay));
  if (!unsaved_work.isEmpty()) {
    prompt->notice().say(unsaved_work, Tone::warning);
  }
  prompt->open();
}

}  // namespace daybook::console
