#include "views/submit/submit_prompt.h"

#include <QProgressBar>

#include "models/file_run.h"
#include "views/submit/file_form.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class SubmitPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(SubmitPrompt)

 public:
  explicit SubmitPrompt(Shell& shell)
      : Prompt(&shell, tr("Submit a file"),
               tr("The whole file is checked before any of it is accepted. Submitting the same "
                  "transactions again posts nothing twice.")),
        run_(new FileRun(shell.site(), this)),
        file_(new FileForm(
            shell.site(),
            [this](bool ready, const QString& problem) { showReadiness(ready, problem); })),
        progress_(boxed(down({stage_, bar_}, 6))) {
    setFixedWidth(600);
    bar_->setTextVisible(false);
    bar_->setAccessibleName(tr("Progress"));
    body().addWidget(file_);
    body().addWidget(progress_);
    submit_ = addAttempt(
        tr("Submit"), [this] { submit(); }, "primary");
    progress_->hide();
    showReadiness(false, {});
    file_->setFocus();
    connect(run_, &FileRun::progressed, this, [this](const QString& stage, int thousandths) {
      stage_->setText(stage);
      bar_->setRange(0, thousandths < 0 ? 0 : 1000);
      bar_->setValue(thousandths);
    });
    connect(run_, &FileRun::ended, this, &SubmitPrompt::showEnd);
  }

  // While a file is under way, Cancel stops it and the dialog stays to say how far it got.
  void reject() override {
    if (run_->running()) {
      run_->cancel();
    } else {
      Prompt::reject();
    }
  }

 private:
  void showReadiness(bool ready, const QString& problem) {
    submit_->setEnabled(ready);
    submit_->setToolTip(ready ? QString() : tr("Choose a file first"));
    notice().hide();
    if (!problem.isEmpty()) {
      notice().say(problem, Tone::danger);
    }
  }

  void submit() {
    notice().hide();
    cancelButton().setText(tr("Cancel"));
    cancelButton().setFocus();
    file_->setEnabled(false);
    submit_->setEnabled(false);
    progress_->show();
    run_->start(file_->path(), file_->options());
  }

  void showEnd(const QString& outcome, Tone tone, bool complete) {
    progress_->hide();
    file_->setEnabled(true);
    submit_->setEnabled(true);
    cancelButton().setText(tr("Close"));
    const bool quiet = tone == Tone::plain;
    notice().say(outcome, quiet && complete ? Tone::accent : tone,
                 quiet && !complete ? Icon::info_circle : Icon::none);
  }

  FileRun* run_;
  FileForm* file_;
  Label* stage_ = new Label({}, TextStyle::body, Tone::muted);
  QProgressBar* bar_ = new QProgressBar;
  QWidget* progress_;
  QPushButton* submit_ = nullptr;
};

}  // namespace

void addSubmitFile(Shell& shell) {
  shell.addCommand({.id = "transactions.submit",
                    .menu = Menu::transactions,
                    .text = SubmitPrompt::tr("&Submit File…"),
                    .icon = Icon::file_earmark_arrow_up,
                    .shortcut = SubmitPrompt::tr("Ctrl+Shift+O"),
                    .summary = SubmitPrompt::tr("Check and post a CSV, JSON or JSON Lines file"),
                    .right = protocol::Right::submit,
                    .run = [&shell] { (new SubmitPrompt(shell))->open(); }});
}

}  // namespace daybook::console
