#include "views/backup/backup_prompt.h"

#include <QDir>

#include "models/strings.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class BackupPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(BackupPrompt)

 public:
  explicit BackupPrompt(Shell& shell)
      : Prompt(&shell, tr("Back up %1").arg(toQt(shell.site().info().name)),
               tr("The backup is one file, with the books and the definitions but no programs, "
                  "secrets or archives. Work goes on while it is made and verified. Keep it on "
                  "another disk.")),
        shell_(shell) {
    const LiveSite& site = shell.site();
    const DateTime now = TimeZone(site.info().time_zone).localTime(site.status().now);
    file_->setPath(QDir::home().filePath(
        QString("%1-%2.db")
            .arg(toQt(site.info().id), toQt(now.text()).left(16).replace(' ', '-').remove(':'))));
    addField(tr("File"), file_);
    start_ = addAttempt(
        tr("Back Up"), [this] { start(); }, "primary");
    connect(&file_->editor(), &QLineEdit::textChanged, this,
            [this] { start_->setEnabled(!file_->path().isEmpty()); });
  }

 private:
  void start() {
    setBusy(true);
    const QPointer self(this);
    // The shell hears the outcome, so that hiding the prompt does not lose it.
    shell_.site().call(
        &shell_, protocol::MakeBackup{QDir(file_->path()).absolutePath().toStdString()},
        [self, &shell = shell_](const protocol::Backup& backup) {
          if (self) {
            self->accept();
          }
          if (!backup.ok) {
            shell.tell(tr("The copy failed its check, and is kept as %1: %2")
                           .arg(toQt(backup.file), toQt(backup.problems.front())),
                       Tone::danger);
            return;
          }
          shell.tell(tr("Backed up to %1: %2 verified")
                         .arg(toQt(backup.file), shell.site().format().counted(
                                                     backup.transactions, tr("%1 transaction"),
                                                     tr("%1 transactions"))));
        },
        [self, complain = shell_.complaint(tr("No backup was made"))](const Error& error) {
          if (!self) {
            complain(error);
            return;
          }
          self->setBusy(false);
          self->notice().say(messageOf(error), Tone::danger);
        });
  }

  void setBusy(bool busy) {
    file_->setEnabled(!busy);
    start_->setEnabled(!busy);
    start_->setText(busy ? tr("Backing Up…") : tr("Back Up"));
    cancelButton().setText(busy ? tr("Hide") : tr("Cancel"));
  }

  Shell& shell_;
  PathField* file_ = new PathField(tr("File"), PathKind::file_to_write, tr("Backups (*.db)"));
  QPushButton* start_ = nullptr;
};

}  // namespace

void addBackup(Shell& shell) {
  shell.addCommand(
      {.id = "site.backup",
       .group = 2,
       .text = BackupPrompt::tr("&Back Up…"),
       .summary = BackupPrompt::tr("Copy the books to one verified file while work goes on"),
       .right = protocol::MakeBackup::route.right,
       .run = [&shell] { (new BackupPrompt(shell))->open(); }});
}

}  // namespace daybook::console
