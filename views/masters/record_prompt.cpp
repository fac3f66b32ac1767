#include "views/masters/record_prompt.h"

#include "engine/client/record_file.h"
#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/field_form.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class RecordPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(RecordPrompt)

 public:
  RecordPrompt(Shell& shell, const RecordInHand& subject)
      : Prompt(&shell,
               subject.record ? tr("Alter %1").arg(subject.name)
                              : tr("Add a record to %1").arg(toQt(subject.master)),
               subject.record ? tr("Only the fields that you change are written.")
                              : tr("A field that you leave empty takes its default.")),
        shell_(shell),
        subject_(subject) {
    QStringList names;
    QStringList hints;
    for (const protocol::RecordField& field : subject.fields) {
      names << toQt(field.name);
      hints << Words::hint(field.kind, false);
    }
    form_ = new FieldForm(names, hints, 10);
    why_->setPlaceholderText(tr("Reason, for the journal (optional)"));
    why_->setAccessibleName(tr("Reason"));
    body().addWidget(form_);
    body().addWidget(why_);
    save_ = addAttempt(
        tr("Save"), [this] { save(); }, "primary");
    for (qsizetype at = form_->count(); at-- > 0;) {
      form_->setValue(at, toQt(seen(at)));
      form_->editor(at).setEnabled(!isFixed(at));
      if (!isFixed(at)) {
        form_->editor(at).setFocus();
      }
    }
  }

 private:
  const protocol::RecordField& field(qsizetype at) const {
    return subject_.fields.at(static_cast<std::size_t>(at));
  }
  bool isFixed(qsizetype at) const { return subject_.record && field(at).is_key; }
  std::string seen(qsizetype at) const {
    return subject_.record ? subject_.record->values.at(static_cast<std::size_t>(at)).value_or("")
                           : "";
  }

  void save() {
    protocol::PutRecord request{{.master = subject_.master, .reason = why_->text().toStdString()},
                                !subject_.record};
    for (qsizetype at = 0; at < form_->count(); ++at) {
      const QString typed = form_->editor(at).text();
      const bool as_typed = field(at).kind == FieldKind::text && !field(at).is_key;
      if (isFixed(at) || form_->changed(at)) {
        request.fields.push_back(
            {field(at).name,
             isFixed(at) ? seen(at) : (as_typed ? typed : typed.trimmed()).toStdString()});
      }
      if (subject_.record && (isFixed(at) || form_->changed(at))) {
        request.seen.push_back({field(at).name, seen(at)});
      }
    }
    save_->setEnabled(false);
    shell_.site().call(
        this, request,
        [this](const protocol::Maintained& maintained) {
          shell_.site().refresh();
          shell_.tell(maintained.operation ? tr("The record was saved.")
                                           : tr("Nothing was changed."));
          accept();
        },
        [this](const Error& error) {
          save_->setEnabled(true);
          notice().say(messageOf(error), Tone::danger);
          if (error.code() == ErrorCode::conflict && subject_.record) {
            readAgain();
          }
        });
  }

  // Once the newer values have been shown, saving again may replace them.
  void readAgain() {
    shell_.site().call(
        this, protocol::ListRecords{.master = subject_.master, .key = subject_.record->key},
        [this](const protocol::RecordPage& page) {
          if (page.records.empty() || page.fields != subject_.fields) {
            return;
          }
          const protocol::Record old = *std::exchange(subject_.record, page.records.front());
          QStringList lines;
          for (qsizetype at = 0; at < form_->count(); ++at) {
            const std::string was = old.values.at(static_cast<std::size_t>(at)).value_or("");
            if (!form_->changed(at)) {
              form_->setValue(at, toQt(seen(at)));
            } else if (was != seen(at)) {
              lines << tr("%1 has changed meanwhile, from “%2” to “%3”.")
                           .arg(toQt(field(at).name), toQt(was), toQt(seen(at)));
            }
          }
          lines << tr("Nothing was saved. Save again to replace that.");
          notice().say(lines.join('\n'), Tone::warning);
        },
        [this](const Error& error) { notice().say(messageOf(error), Tone::danger); });
  }

  Shell& shell_;
  RecordInHand subject_;
  FieldForm* form_;
  QLineEdit* why_ = new QLineEdit;
  QPushButton* save_;
};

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

void askToPutRecord(Shell& shell, const RecordInHand& subject) {
  (new RecordPrompt(shell, subject))->open();
}

void askToDeleteRecord(Shell& shell, const RecordInHand& subject) {
  protocol::DeleteRecord request{{.master = subject.master}};
  for (std::size_t at = 0; at < subject.fields.size(); ++at) {
    request.seen.push_back({subject.fields[at].name, subject.record->values.at(at).value_or("")});
    if (subject.fields[at].is_key) {
      request.fields.push_back(request.seen.back());
    }
  }
  auto* prompt = new Prompt(
      &shell, RecordPrompt::tr("Delete %1?").arg(subject.name),
      RecordPrompt::tr("This cannot be undone. Its last values stay in the audit trail."));
  const QLineEdit* reason = prompt->addReason();
  prompt->addChoice(
      RecordPrompt::tr("Delete"),
      [&shell, request, reason, name = subject.name]() mutable {
        request.reason = reason->text().toStdString();
        shell.perform(request, RecordPrompt::tr("%1 was not deleted").arg(name),
                      [&shell, name](const protocol::Maintained& /*maintained*/) {
                        shell.tell(RecordPrompt::tr("%1 was deleted.").arg(name));
                      });
      },
      "danger");
  prompt->open();
}

void askToImportRecords(Shell& shell, const std::string& master) {
  (new ImportPrompt(shell, master))->open();
}

}  // namespace daybook::console
