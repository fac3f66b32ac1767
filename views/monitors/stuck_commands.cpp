#include "views/monitors/stuck_commands.h"

#include <set>

#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/prompt.h"

namespace daybook::console {

StuckCommands::StuckCommands(Shell& shell)
    : QObject(&shell),
      shell_(shell),
      retry_(
          shell.addCommand({.id = "stuck.retry",
                            .menu = Menu::transactions,
                            .group = 2,
                            .text = tr("&Retry Stuck Items"),
                            .short_text = tr("Retry"),
                            .icon = Icon::arrow_repeat,
                            .shortcut = tr("Ctrl+R"),
                            .summary = tr("Queue the selected items again, each in its old place"),
                            .right = protocol::Right::support,
                            .obstacle = [this] { return obstacle(); },
                            .run = [this] { retryChosen(); }})),
      discard_(shell.addCommand({.id = "stuck.discard",
                                 .menu = Menu::transactions,
                                 .group = 2,
                                 .text = tr("&Discard Stuck Items…"),
                                 .short_text = tr("Discard…"),
                                 .summary = tr("Give up the selected items, on the record"),
                                 .right = protocol::Right::support,
                                 .obstacle = [this] { return obstacle(); },
                                 .run = [this] { askToDiscard(); }})) {}

void StuckCommands::serve(TableView& view, const Items& items) {
  tables_.emplace_back(&view, &items);
  view.addActions({retry_, discard_});
}

StuckCommands::Chosen StuckCommands::chosen() const {
  Chosen all;
  for (const auto& [view, items] : tables_) {
    for (const int row : view->isVisible() ? view->selection() : QList<int>()) {
      if (const protocol::ItemInfo& item = items->at(row); !items->gone(row)) {
        all.ids.push_back(item.id);
        all.amount = sum(all.amount, item.amount);
        all.name = all.ids.size() == 1 ? Words::name(item.type, item.key) : QString();
      }
    }
  }
  if (all.ids.size() > 1) {
    all.name = tr("%1 items").arg(shell_.site().format().count(std::ssize(all.ids)));
  }
  return all;
}

QString StuckCommands::obstacle() const {
  return chosen().ids.empty() ? tr("Select stuck items first") : QString();
}

void StuckCommands::retryChosen() {
  const std::vector<ItemId> ids = chosen().ids;
  shell_.perform(
      protocol::RetryStuck{ids}, tr("Nothing was retried"),
      [this, ids](const protocol::Mended& mended) {
        report(mended, tr("%1 item was queued again."), tr("%1 items were queued again."));
        QTimer::singleShot(std::chrono::seconds(1), this, [this, ids] { warnOfRelapse(ids); });
      });
}

// A row that fails again at once never leaves its table, which would look as if nothing happened.
void StuckCommands::warnOfRelapse(const std::vector<ItemId>& ids) {
  shell_.site().call(
      this, protocol::ListStuck{.after = ItemId{number(std::ranges::min(ids)) - 1}},
      [this, retried = std::set(ids.begin(), ids.end())](std::vector<protocol::ItemInfo> items) {
        std::erase_if(items,
                      [&](const protocol::ItemInfo& item) { return !retried.contains(item.id); });
        if (!items.empty()) {
          const protocol::ItemInfo& first = items.front();
          shell_.tell(
              (items.size() == 1 ? tr("%1 is stuck again: %2")
                                 : tr("Several are stuck again, first %1: %2"))
                  .arg(Words::name(first.type, first.key), toQt(first.message.value_or(first.why))),
              Tone::warning);
        }
      },
      shell_.complaint(tr("The retried items could not be checked")));
}

void StuckCommands::askToDiscard() {
  const Chosen confirmed = chosen();
  const Format& format = shell_.site().format();
  auto* prompt = new Prompt(
      &shell_, tr("Discard %1?").arg(confirmed.name),
      tr("%1 will never be posted. This cannot be undone. The control totals and the journal keep "
         "a record of it.")
          .arg(format
                   .counted(std::ssize(confirmed.ids), tr("%1 item worth %2"),
                            tr("%1 items worth %2"))
                   .arg(format.money(confirmed.amount))));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(
      tr("Discard"),
      [this, ids = confirmed.ids, reason] {
        shell_.perform(protocol::DiscardStuck{ids, reason->text().trimmed().toStdString()},
                       tr("Nothing was discarded"), [this](const protocol::Mended& mended) {
                         report(mended, tr("%1 item was discarded."),
                                tr("%1 items were discarded."));
                       });
      },
      "danger");
  prompt->open();
}

void StuckCommands::report(const protocol::Mended& mended, const QString& one,
                           const QString& many) {
  const Format& format = shell_.site().format();
  const QString done = format.counted(mended.changed, one, many);
  if (mended.skipped.empty()) {
    shell_.tell(done);
    return;
  }
  shell_.tell(done + ' ' +
                  format.counted(std::ssize(mended.skipped),
                                 tr("%1 was no longer stuck, and was left alone."),
                                 tr("%1 were no longer stuck, and were left alone.")),
              Tone::warning);
}

}  // namespace daybook::console
