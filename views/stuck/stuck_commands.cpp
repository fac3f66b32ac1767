#include "views/stuck/stuck_commands.h"

#include <set>

#include "models/strings.h"
#include "models/words.h"
#include "views/stuck/conflict_prompt.h"
#include "views/stuck/edit_prompt.h"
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
                            .run =
                                [this] {
                                  const Chosen items = chosen();
                                  items.unknown ? askToRetry(items) : retryItems(items.ids);
                                }})),
      edit_(shell.addCommand({.id = "stuck.edit",
                              .menu = Menu::transactions,
                              .group = 2,
                              .text = tr("&Edit and Retry Stuck Items…"),
                              .short_text = tr("Edit…"),
                              .shortcut = tr("F2"),
                              .summary = tr("Change fields, try that without risk, and retry"),
                              .right = protocol::Right::support,
                              .obstacle = [this] { return obstacle(); },
                              .run = [this] { askToEditItems(chosen()); }})),
      done_(shell.addCommand({.id = "stuck.done",
                              .menu = Menu::transactions,
                              .group = 2,
                              .text = tr("&Mark Stuck Items as Done…"),
                              .short_text = tr("Mark as Done…"),
                              .summary = tr("Say that calls of unknown outcome did take effect"),
                              .right = protocol::Right::support,
                              .obstacle =
                                  [this] {
                                    return chosen().unknown
                                               ? QString()
                                               : tr("Select items whose outcome is unknown");
                                  },
                              .run = [this] { askToMarkDone(chosen()); }})),
      resolve_(shell.addCommand(
          {.id = "stuck.resolve",
           .menu = Menu::transactions,
           .group = 2,
           .text = tr("Resolve &Conflict…"),
           .short_text = tr("Resolve…"),
           .summary = tr("Take the other site's version, or keep this one's"),
           .right = protocol::Right::support,
           .obstacle = [this] { return chosen().conflict ? QString() : tr("Select one conflict"); },
           .run = [this] { askToResolve(shell_, chosen().ids.at(0), chosen().name); }})),
      discard_(shell.addCommand({.id = "stuck.discard",
                                 .menu = Menu::transactions,
                                 .group = 2,
                                 .text = tr("&Discard Stuck Items…"),
                                 .short_text = tr("Discard…"),
                                 .summary = tr("Give up the selected items, on the record"),
                                 .right = protocol::Right::support,
                                 .obstacle = [this] { return obstacle(); },
                                 .run = [this] { askToDiscard(chosen()); }})) {}

void StuckCommands::serve(TableView& view, const Items& items) {
  tables_.emplace_back(&view, &items);
  view.addActions({retry_, edit_, done_, resolve_, discard_});
}

StuckCommands::Chosen StuckCommands::describe(std::vector<ItemId> ids, protocol::Amount amount,
                                              const std::vector<protocol::ItemInfo>& known) const {
  const QString name = ids.size() == 1
                           ? Words::name(known.at(0).type, known.at(0).key)
                           : tr("%1 items").arg(shell_.site().format().count(std::ssize(ids)));
  const bool conflict = ids.size() == 1 && known.at(0).class_ == StuckClass::conflict;
  return {std::move(ids), std::move(amount), name,
          std::ranges::count(known, StuckClass::outcome_unknown, &protocol::ItemInfo::class_) > 0,
          conflict};
}

StuckCommands::Chosen StuckCommands::chosen() const {
  std::vector<ItemId> ids;
  protocol::Amount amount;
  std::vector<protocol::ItemInfo> known;
  for (const auto& [view, items] : tables_) {
    for (const int row : view->isVisible() ? view->selection() : QList<int>()) {
      if (!items->gone(row)) {
        ids.push_back(known.emplace_back(items->at(row)).id);
        amount = sum(amount, known.back().amount);
      }
    }
  }
  return describe(std::move(ids), std::move(amount), known);
}

QString StuckCommands::worth(const Chosen& items) const {
  const Format& format = shell_.site().format();
  // A job, an event or a record has no amount.
  if (items.amount.text.find_first_of("123456789") == std::string::npos) {
    return format.counted(std::ssize(items.ids), tr("%1 item"), tr("%1 items"));
  }
  return format.counted(std::ssize(items.ids), tr("%1 item worth %2"), tr("%1 items worth %2"))
      .arg(format.money(items.amount));
}

QString StuckCommands::obstacle() const {
  return chosen().ids.empty() ? tr("Select stuck items first") : QString();
}

void StuckCommands::retryItems(const std::vector<ItemId>& ids) {
  shell_.perform(protocol::RetryStuck{ids}, tr("The retry failed"),
                 [this, ids](const protocol::Mended& mended) { reportRetried(ids, mended); });
}

void StuckCommands::reportRetried(const std::vector<ItemId>& ids, const protocol::Mended& mended) {
  report(mended, tr("%1 item was queued again."), tr("%1 items were queued again."));
  QTimer::singleShot(std::chrono::seconds(1), this, [this, ids] { warnOfRelapse(ids); });
}

void StuckCommands::askToRetry(const Chosen& confirmed) {
  auto* prompt =
      new Prompt(&shell_, tr("Retry %1?").arg(confirmed.name),
                 (confirmed.ids.size() == 1 ? tr("%1 will be queued again, in its old place.")
                                            : tr("%1 will be queued again, each in its old place."))
                     .arg(worth(confirmed)));
  if (confirmed.unknown) {
    prompt->notice().say(
        tr("Nobody knows whether the first call took effect. If it did, a retry does it twice."),
        Tone::warning);
  }
  prompt->addChoice(tr("Retry"), [this, ids = confirmed.ids] { retryItems(ids); });
  prompt->open();
}

void StuckCommands::askToEditItems(const Chosen& confirmed) {
  shell_.site().call(
      this, protocol::ShowStuck{confirmed.ids.at(0)},
      [this, confirmed](const protocol::StuckDetail& first) {
        askToEdit(shell_, first, confirmed.ids, confirmed.name,
                  [this, ids = confirmed.ids](const auto& mended) { reportRetried(ids, mended); });
      },
      shell_.complaint(tr("It cannot be edited")));
}

void StuckCommands::askToMarkDone(const Chosen& confirmed) {
  auto* prompt = new Prompt(
      &shell_, tr("Mark %1 as done?").arg(confirmed.name),
      tr("%1 will count as done, and no program will be called again. This cannot be undone.")
          .arg(worth(confirmed)));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(tr("Mark as Done"), [this, ids = confirmed.ids, reason] {
    shell_.perform(protocol::MarkStuckDone{ids, reason->text().trimmed().toStdString()},
                   tr("Marking as done failed"), [this](const protocol::Mended& mended) {
                     report(mended, tr("%1 item was marked as done."),
                            tr("%1 items were marked as done."));
                   });
  });
  prompt->open();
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

void StuckCommands::askToDiscard(const Chosen& confirmed) {
  auto* prompt = new Prompt(
      &shell_, tr("Discard %1?").arg(confirmed.name),
      tr("%1 will never be posted. This cannot be undone. The control totals and the journal keep "
         "a record of it.")
          .arg(worth(confirmed)));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(
      tr("Discard"),
      [this, ids = confirmed.ids, reason] {
        shell_.perform(protocol::DiscardStuck{ids, reason->text().trimmed().toStdString()},
                       tr("Discarding failed"), [this](const protocol::Mended& mended) {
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
