#include "views/masters/import_prompt.h"

#include "engine/client/record_file.h"
#include "models/strings.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class ImportPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(ImportPrompt)

 public:
  ImportPrompt(Shell& shell, const std::string& master)
      : Prompt(&shell, tr("Import into %1").arg(toQt(master)),
               tr("Each row of a CSV file adds a record, or alters the fields that the file has. "
                  "All of it is stored, or none.")),
        shell_(shell),
        master_(master) {
    addField(tr("File"), path_);
    addField(tr("Decimal mark"), mark_);
    mark_->addItems({tr("As the file shows"), tr("Point"), tr("Comma")});
    path_->editor().setObjectName("import-file");
    path_->editor().setFocus();
    check_ = addAttempt(tr("Check"), [this] { send(true); });
    import_ = addAttempt(
        tr("Import"), [this] { send(false); }, "primary");
    const auto forget = [this] {
      import_->setEnabled(false);
      import_->setToolTip(tr("Check the file first"));
    };
    connect(&path_->editor(), &QLineEdit::textChanged, this, forget);
    connect(mark_, &QComboBox::activated, this, forget);
    forget();
  }

 private:
  void setBusy(bool busy) {
    for (QWidget* each : std::initializer_list<QWidget*>{path_, mark_, check_}) {
      each->setEnabled(!busy);
    }
    import_->setEnabled(false);
  }

  void send(bool dry_run) {
    protocol::ImportRecords request{.master = master_, .dry_run = dry_run};
    if (mark_->currentIndex() > 0) {
      request.decimal_mark = mark_->currentIndex() == 1 ? DecimalMark::point : DecimalMark::comma;
    }
    setBusy(true);
    shell_.site().use(
        this,
        [request, path = toPath(path_->path())](Client& client) {
          return importRecords(client, request, path);
        },
        [this, dry_run](const protocol::Imported& imported) { report(imported, dry_run); },
        [this](const Error& error) {
          setBusy(false);
          notice().say(messageOf(error), Tone::danger);
        });
  }

  void report(const protocol::Imported& imported, bool dry_run) {
    const Format& format = shell_.site().format();
    QString text = (dry_run ? tr("This would add %1, alter %2 and leave %3 as they are.")
                            : tr("%1 added, %2 altered, %3 unchanged."))
                       .arg(format.count(imported.added), format.count(imported.altered),
                            format.count(imported.unchanged));
    if (!dry_run) {
      shell_.site().refresh();
      shell_.tell(text);
      accept();
      return;
    }
    if (!imported.ignored_columns.empty()) {
      text += tr("\nColumns that match no field are ignored: %1")
                  .arg(toQt(joined(imported.ignored_columns)));
    }
    notice().say(text, Tone::accent);
    setBusy(false);
    import_->setEnabled(true);
    import_->setToolTip({});
  }

  Shell& shell_;
  std::string master_;
  PathField* path_ = new PathField(tr("File"), PathKind::file_to_read,
                                   tr("CSV files (*.csv *.txt);;All files (*)"));
  QComboBox* mark_ = choiceField(tr("Decimal mark"));
  QPushButton* check_;
  QPushButton* import_;
};

}  // namespace

void askToImportRecords(Shell& shell, const std::string& master) {
  (new ImportPrompt(shell, master))->open();
}

}  // namespace daybook::console
