#include "views/submit/submit_prompt.h"

#include <QProgressBar>

#include "engine/values/text.h"
#include "models/strings.h"
#include "models/submit/file_run.h"
#include "views/submit/file_form.h"
#include "views/submit/file_preview.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class SubmitPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(SubmitPrompt)

 public:
  SubmitPrompt(Shell& shell, const QString& path)
      : Prompt(&shell, tr("Submit a file")),
        site_(shell.site()),
        run_(new FileRun(site_, this)),
        form_(new FileForm(
            site_, [this](bool ready, const QString& problem) { takeChange(ready, problem); })),
        progress_(boxed(down({stage_, bar_}, 6))) {
    setFixedWidth(1000);
    form_->setFixedWidth(350);
    preview_->setMinimumHeight(320);
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    bar_->setTextVisible(false);
    bar_->setAccessibleName(tr("Progress"));
    body().addWidget(&form_->file());
    body().addLayout(across({form_, {preview_, 1}}, 24));
    body().addWidget(progress_);
    progress_->hide();
    submit_ = addAttempt(
        tr("Submit"), [this] { submit(); }, "primary");
    connect(run_, &FileRun::progressed, this, &SubmitPrompt::showProgress);
    connect(run_, &FileRun::ended, this, &SubmitPrompt::showEnd);
    takeChange(false, {});
    form_->file().setPath(path);
    form_->file().setFocus();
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
  void takeChange(bool ready, const QString& problem) {
    check_.reset();
    progress_->hide();
    withhold(tr("Choose a file first"));
    if (!problem.isEmpty() || form_->file().path().isEmpty()) {
      preview_->clear();
      notice().hide();
    }
    if (!problem.isEmpty()) {
      notice().say(problem, Tone::danger);
    } else if (ready) {
      check();
    }
  }

  void withhold(const QString& why) {
    submit_->setEnabled(false);
    submit_->setToolTip(why);
  }

  void check() {
    withhold(tr("The file is being checked"));
    check_ = std::make_unique<FileRun>(site_, nullptr);
    connect(check_.get(), &FileRun::progressed, this, [this](const QString& stage, int share) {
      // A small file is checked at once, and a bar would only flicker.
      if (share >= 0 && share < 1000) {
        notice().hide();
        showProgress(stage, share);
      }
    });
    connect(check_.get(), &FileRun::previewed, this, &SubmitPrompt::showPreview);
    connect(check_.get(), &FileRun::ended, this, [this](const QString& why, Tone tone) {
      progress_->hide();
      withhold(why);
      notice().say(why, tone);
    });
    protocol::FileOptions options = form_->options();
    options.dry_run = true;
    check_->start(form_->file().path(), options);
  }

  void showPreview(const protocol::FileProgress& checked) {
    const protocol::FilePreview& preview = checked.preview.value();
    progress_->hide();
    preview_->present(preview, site_.format());
    form_->askForColumns(preview);
    if (!preview.problems.empty()) {
      withhold(tr("The file has problems"));
      notice().say(preview.problems.size() == 1
                       ? FileSheets::reworded(preview.problems.front())
                       : tr("Nothing can be accepted until these problems are mended."),
                   Tone::danger);
      return;
    }
    submit_->setEnabled(true);
    submit_->setToolTip({});
    QString text = tr("%1. Nothing is stored until you submit.")
                       .arg(FileSheets::totals(checked, site_.format()));
    if (!checked.ignored_columns.empty()) {
      text +=
          '\n' + tr("Columns that will not be used: %1").arg(toQt(joined(checked.ignored_columns)));
    }
    notice().say(text, Tone::accent, Icon::info_circle);
  }

  void submit() {
    notice().hide();
    cancelButton().setText(tr("Cancel"));
    cancelButton().setFocus();
    setEditable(false);
    protocol::FileOptions options = form_->options();
    options.wait = true;
    run_->start(form_->file().path(), options);
  }

  void setEditable(bool editable) {
    form_->setEnabled(editable);
    form_->file().setEnabled(editable);
    submit_->setEnabled(editable);
  }

  void showProgress(const QString& stage, int thousandths) {
    progress_->show();
    stage_->setText(stage);
    bar_->setRange(0, thousandths < 0 ? 0 : 1000);
    bar_->setValue(thousandths);
  }

  void showEnd(const QString& outcome, Tone tone, bool complete) {
    progress_->hide();
    setEditable(true);
    cancelButton().setText(tr("Close"));
    const bool quiet = tone == Tone::plain;
    notice().say(outcome, quiet && complete ? Tone::accent : tone,
                 quiet && !complete ? Icon::info_circle : Icon::none);
  }

  LiveSite& site_;
  FileRun* run_;
  // Replacing it cancels the check of choices that have changed since.
  std::unique_ptr<FileRun> check_;
  FileForm* form_;
  FilePreview* preview_ = new FilePreview;
  Label* stage_ = new Label({}, TextStyle::body, Tone::muted);
  QProgressBar* bar_ = new QProgressBar;
  QWidget* progress_;
  QPushButton* submit_ = nullptr;
};

// One dialog after another.
void offerFiles(Shell& shell, QStringList paths) {
  auto* prompt = new SubmitPrompt(shell, paths.takeFirst());
  if (!paths.isEmpty()) {
    QObject::connect(
        prompt, &QDialog::finished, &shell, [&shell, paths] { offerFiles(shell, paths); },
        Qt::QueuedConnection);
  }
  prompt->open();
}

}  // namespace

void addSubmitFile(Shell& shell) {
  shell.addCommand({.id = "transactions.submit",
                    .menu = Menu::transactions,
                    .text = SubmitPrompt::tr("&Submit File…"),
                    .icon = Icon::file_earmark_arrow_up,
                    .shortcut = SubmitPrompt::tr("Ctrl+Shift+O"),
                    .summary = SubmitPrompt::tr("Preview and post a CSV, JSON or JSON Lines file"),
                    .right = protocol::Right::submit,
                    .run = [&shell] { offerFiles(shell, {QString()}); }});
  QObject::connect(&shell, &Shell::filesOffered, &shell, [&shell](const QStringList& paths) {
    if (const QString why = shell.site().obstacle(protocol::Right::submit); !why.isEmpty()) {
      shell.tell(why, Tone::warning);
    } else {
      offerFiles(shell, paths);
    }
  });
}

}  // namespace daybook::console
