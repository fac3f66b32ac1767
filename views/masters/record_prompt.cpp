#include "views/masters/record_prompt.h"

#include "models/strings.h"
#include "models/words.h"
#include "views/widgets/field_form.h"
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
    body().addWidget(form_);
    why_ = addOptionalReason();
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
        complaint());
  }

  Shell& shell_;
  RecordInHand subject_;
  FieldForm* form_;
  QLineEdit* why_;
  QPushButton* save_;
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

}  // namespace daybook::console
