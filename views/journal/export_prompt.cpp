#include "views/journal/export_prompt.h"

#include "models/strings.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class ExportPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(ExportPrompt)

 public:
  ExportPrompt(Shell& shell, protocol::Book book)
      : Prompt(
            &shell,
            book == protocol::Book::journal ? tr("Export the journal") : tr("Export the register"),
            tr("A CSV file, oldest first. No text in it can become a spreadsheet's formula.")),
        shell_(shell),
        book_(book) {
    const QDate day = toQDate(shell.site().status().day.date);
    const QDate today = QDate::currentDate();
    from_ = dateField(QDate(std::min(day, today).year(), 1, 1));
    to_ = dateField(std::max(day, today));
    addField(tr("From"), from_);
    addField(tr("To"), to_);
    addAttempt(
        tr("Export…"),
        [this] {
          choosePath(
              this, windowTitle(), PathKind::file_to_write,
              [this](const QString& path) { write(path); }, tr("CSV files (*.csv)"),
              toQt(nameOf(book_)) + ".csv");
        },
        "primary");
  }

 private:
  void write(const QString& path) {
    notice().say(tr("Exporting…"), Tone::muted, Icon::hourglass);
    shell_.site().use(
        this,
        [request = protocol::ExportBook{book_, fromQDate(from_->date()), fromQDate(to_->date())},
         path, stop = cancelled_.get_token()](Client& client) {
          const std::stop_callback hang_up(stop, [&client] { client.hangUp(); });
          return saveExport(client, request, toPath(path));
        },
        [this](std::int64_t rows) {
          shell_.tell(shell_.site().format().counted(rows, tr("%1 row was exported."),
                                                     tr("%1 rows were exported.")));
          accept();
        },
        complaint());
    connect(this, &QDialog::rejected, this, [this] { cancelled_.request_stop(); });
  }

  Shell& shell_;
  protocol::Book book_;
  QDateEdit* from_;
  QDateEdit* to_;
  std::stop_source cancelled_;
};

}  // namespace

void askToExport(Shell& shell, protocol::Book book) {
  (new ExportPrompt(shell, book))->open();
}

}  // namespace daybook::console
