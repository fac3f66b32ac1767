#include "views/backup/restore_prompt.h"

#include "models/strings.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class RestorePrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(RestorePrompt)

 public:
  RestorePrompt(QWidget* parent, const LiveSite* site, const QString& last_folder,
                std::function<void(const QString&, const QString&)> restore)
      : Prompt(parent,
               site != nullptr ? tr("Restore %1 from a backup?").arg(toQt(site->info().name))
                               : tr("Restore a site from a backup?"),
               tr("The books go back to the moment of the backup, and senders must send again what "
                  "came after it. The present database is kept in the site's folder “replaced”.") +
                   (site != nullptr ? ' ' + tr("The engine stops meanwhile.") : QString())) {
    auto* backup =
        new PathField(tr("Backup"), PathKind::file_to_read, tr("Backups (*.db);;All files (*)"));
    auto* folder = new PathField(tr("Site's folder"), PathKind::folder);
    folder->setPath(site != nullptr ? toQt(site->place().folder.string()) : last_folder);
    folder->setEnabled(site == nullptr);
    addField(tr("Backup"), backup);
    addField(tr("Site's folder"), folder);
    QPushButton* confirm = addChoice(
        tr("Restore"),
        [folder, backup, run = std::move(restore)] { run(folder->path(), backup->path()); },
        "danger");
    const auto check = [confirm, folder, backup] {
      confirm->setEnabled(!folder->path().isEmpty() && !backup->path().isEmpty());
    };
    connect(&folder->editor(), &QLineEdit::textChanged, this, check);
    connect(&backup->editor(), &QLineEdit::textChanged, this, check);
    check();
  }
};

}  // namespace

QString obstacleToRestore(const LiveSite* site) {
  if (site == nullptr) {
    return {};
  }
  if (site->place().hosting == Hosting::demo) {
    return RestorePrompt::tr("The demo is not kept, so it cannot be restored");
  }
  if (!site->info().caller.has(protocol::Right::own_site)) {
    return site->obstacle(protocol::Right::own_site);
  }
  return site->place().hosting != Hosting::embedded && !site->stale()
             ? RestorePrompt::tr("The engine runs in another process; stop it first")
             : QString();
}

void askToRestore(QWidget* parent, const LiveSite* site, const QString& last_folder,
                  std::function<void(const QString&, const QString&)> restore) {
  (new RestorePrompt(parent, site, last_folder, std::move(restore)))->open();
}

void tellOfRestore(QWidget* parent, const protocol::Restored& outcome) {
  QStringList lines{outcome.ok ? RestorePrompt::tr("The books balance.")
                               : RestorePrompt::tr("The books failed their check: %1")
                                     .arg(toQt(outcome.problems.front()))};
  if (outcome.kept) {
    lines << RestorePrompt::tr("The database that was there is now %1.").arg(toQt(*outcome.kept));
  }
  for (const std::string& note : outcome.notes) {
    lines << toQt(note);
  }
  Prompt::tell(parent, RestorePrompt::tr("The site is restored"), lines.join("\n\n"));
}

}  // namespace daybook::console
