#include "views/jobs/run_job_prompt.h"

#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class RunJobPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(RunJobPrompt)

 public:
  RunJobPrompt(Shell& shell, const std::vector<protocol::ProgramInfo>& programs,
               const protocol::RunJob& like)
      : Prompt(&shell, tr("Run a job"),
               tr("The program is called once, with these two parameters.")),
        shell_(shell) {
    for (const protocol::ProgramInfo& program : programs) {
      program_->addItem(toQt(program.name));
    }
    for (const protocol::QueueStatus& queue : shell.site().status().queues) {
      queue_->addItem(toQt(queue.name));
    }
    // No program is chosen unasked: Enter would run whichever happens to be first.
    program_->setPlaceholderText(tr("Choose a program"));
    program_->setCurrentIndex(program_->findText(toQt(like.program)));
    queue_->setCurrentText(toQt(like.queue));
    first_->setText(toQt(like.param1));
    second_->setText(toQt(like.param2));
    when_->setPlaceholderText(tr("Now; or 18:30, or 2027-01-31 06:00, in the site's time"));
    addField(tr("Program"), program_);
    addField(tr("Parameter 1"), first_);
    addField(tr("Parameter 2"), second_);
    addField(tr("Queue"), queue_);
    addField(tr("When"), when_);
    run_ = addAttempt(
        tr("Run"), [this] { send(); }, "primary");
    run_->setEnabled(program_->currentIndex() >= 0);
    connect(program_, &QComboBox::currentIndexChanged, this, [this] { run_->setEnabled(true); });
  }

 private:
  void send() {
    const QString when = when_->text().trimmed();
    run_->setEnabled(false);
    shell_.site().call(
        this,
        protocol::RunJob{program_->currentText().toStdString(), first_->text().toStdString(),
                         second_->text().toStdString(), queue_->currentText().toStdString(),
                         when.isEmpty() ? std::nullopt : std::optional(when.toStdString())},
        [this](const protocol::JobInfo& job) {
          accept();
          shell_.site().refresh();
          shell_.go({PageId::jobs, {QString::number(number(job.id))}});
        },
        [this](const Error& error) {
          run_->setEnabled(true);
          notice().say(messageOf(error), Tone::danger);
        });
  }

  Shell& shell_;
  QComboBox* program_ = choiceField(tr("Program"));
  QLineEdit* first_ = new QLineEdit;
  QLineEdit* second_ = new QLineEdit;
  QComboBox* queue_ = choiceField(tr("Queue"));
  QLineEdit* when_ = new QLineEdit;
  QPushButton* run_ = nullptr;
};

}  // namespace

void askToRunJob(Shell& shell, const protocol::RunJob& like) {
  shell.perform(protocol::ListPrograms{}, RunJobPrompt::tr("The programs could not be listed"),
                [&shell, like](const std::vector<protocol::ProgramInfo>& programs) {
                  (new RunJobPrompt(shell, programs, like))->open();
                });
}

}  // namespace daybook::console
