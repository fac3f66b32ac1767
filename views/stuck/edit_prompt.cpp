#include "views/stuck/edit_prompt.h"

#include <QSpinBox>

#include "models/register/transaction_sheets.h"
#include "models/strings.h"
#include "models/stuck/stuck_tables.h"
#include "models/words.h"
#include "views/widgets/field_form.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

class EditPrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(EditPrompt)

 public:
  EditPrompt(Shell& shell, const protocol::StuckDetail& first, const protocol::TypeInfo& type,
             const std::vector<ItemId>& ids, const QString& name,
             std::function<void(const protocol::Mended&)> done)
      : Prompt(&shell, tr("Edit %1").arg(name),
               ids.size() == 1
                   ? tr("What was sent is kept, and stays a duplicate if it comes again.")
                   : tr("These are the values of %1. A field that you change is "
                        "changed in every item. What was sent is kept.")
                         .arg(Words::name(first.type, first.key))),
        site_(shell.site()),
        ids_(ids),
        seen_edits_(ids.size() == 1 ? std::optional(first.edits) : std::nullopt),
        fields_(type.fields),
        data_(first.data.text),
        lines_(first.data.text.starts_with('[') ? data_.root().elements()
                                                : std::vector{data_.root()}),
        done_(std::move(done)) {
    QStringList names;
    QStringList hints;
    for (const protocol::FieldInfo& field : fields_) {
      names << toQt(field.name);
      hints << Words::hint(field.kind, field.optional);
    }
    form_ = new FieldForm(names, hints, 8);
    if (lines_.size() > 1) {
      addLineField();
    }
    body().addWidget(form_);
    why_ = addOptionalReason();
    body().addWidget(audit_view_);
    audit_view_->fitRows(3);
    audit_view_->hide();
    try_ = addAttempt(tr("Dry Run"), [this] { dryRun(); });
    try_->setVisible(!first.no_dry_run);
    save_ = addAttempt(
        tr("Save and Retry"), [this] { save(); }, "primary");
    showLine(0);
    for (qsizetype field = 0; field < form_->count(); ++field) {
      connect(&form_->editor(field), &QLineEdit::textEdited, this, [this, field] { note(field); });
    }
    form_->editor(0).setFocus();
    offer();
  }

 private:
  void addLineField() {
    auto* line = new QSpinBox;
    line->setRange(1, static_cast<int>(lines_.size()));
    line->setSuffix(tr(" of %1").arg(site_.format().count(std::ssize(lines_))));
    form_->addLeading(tr("Line"), line);
    connect(line, &QSpinBox::valueChanged, this, [this](int number) { showLine(number - 1); });
  }

  void showLine(int line) {
    line_ = line;
    for (qsizetype field = 0; field < form_->count(); ++field) {
      const protocol::FieldInfo& info = fields_.at(static_cast<std::size_t>(field));
      const auto value = lines_.at(static_cast<std::size_t>(line)).find(info.name);
      const QString plain = value ? toQt(value->plain()) : QString();
      const bool is_real = info.kind == FieldKind::decimal && !plain.isEmpty();
      form_->setValue(
          field,
          is_real ? QString::number(plain.toDouble(), 'f', QLocale::FloatingPointShortest) : plain);
      if (const auto typed = typed_.find({line, field}); typed != typed_.end()) {
        form_->editor(field).setText(typed->second);
      }
    }
  }

  // What a dry run showed no longer holds.
  void note(qsizetype field) {
    typed_.erase({line_, field});
    if (form_->changed(field)) {
      typed_[{line_, field}] = form_->editor(field).text();
    }
    ++version_;
    audit_view_->hide();
    notice().hide();
    offer();
  }

  void offer(bool busy = false) {
    try_->setEnabled(!busy);
    save_->setEnabled(!busy && !typed_.empty());
    save_->setToolTip(typed_.empty() ? tr("Change a field first") : QString());
  }

  std::vector<protocol::FieldEdit> edits() const {
    std::vector<protocol::FieldEdit> all;
    for (const auto& [place, text] : typed_) {
      const protocol::FieldInfo& field = fields_.at(static_cast<std::size_t>(place.second));
      all.push_back(
          {field.name, (field.kind == FieldKind::text ? text : text.trimmed()).toStdString(),
           lines_.size() > 1 ? std::optional<std::int64_t>(place.first + 1) : std::nullopt});
    }
    return all;
  }

  template <class Operation, class Show>
  void ask(Operation operation, Show show) {
    offer(true);
    site_.call(
        this, std::move(operation),
        [this, show, version = version_](const auto& answer) {
          offer();
          show(answer, version == version_);
        },
        [this](const Error& error) {
          offer();
          notice().say(messageOf(error), Tone::danger);
        });
  }

  void dryRun() {
    if (ids_.size() > 1) {
      ask(protocol::TrialOfStuck{ids_, edits()}, [this](const protocol::Trial& trial, bool holds) {
        if (holds) {
          notice().say(StuckWords::summary(trial, site_.format()),
                       trial.would_fail.empty() ? Tone::accent : Tone::warning);
        }
      });
      return;
    }
    ask(protocol::TryStuck{ids_.front(), edits()}, [this](const protocol::DryRun& run, bool holds) {
      if (holds) {
        audit_->show(TransactionSheets::auditOf(run.audit, site_.description()));
        audit_view_->setVisible(!run.audit.empty());
        notice().say(run.ok ? tr("It would post now, for %1. Nothing has been changed yet.")
                                  .arg(site_.format().money(run.amount))
                            : tr("It would be stuck again: %1").arg(toQt(run.message)),
                     run.ok ? Tone::accent : Tone::danger);
      }
    });
  }

  void save() {
    ask(protocol::EditStuck{ids_, edits(), why_->text().trimmed().toStdString(), seen_edits_},
        [this](const protocol::Mended& mended, bool /*holds*/) {
          site_.refresh();
          accept();
          done_(mended);
        });
  }

  LiveSite& site_;
  std::vector<ItemId> ids_;
  std::optional<std::int64_t> seen_edits_;
  std::vector<protocol::FieldInfo> fields_;
  protocol::JsonDocument data_;
  std::vector<protocol::JsonView> lines_;
  std::function<void(const protocol::Mended&)> done_;
  // By line and field.
  std::map<std::pair<int, qsizetype>, QString> typed_;
  int line_ = 0;
  int version_ = 0;
  FieldForm* form_;
  QLineEdit* why_;
  SheetModel* audit_ = new SheetModel(this);
  TableView* audit_view_ = new TableView(*audit_, "edit-audit", tr("What would change"), nullptr);
  QPushButton* try_;
  QPushButton* save_;
};

}  // namespace

void askToEdit(Shell& shell, const protocol::StuckDetail& first, const std::vector<ItemId>& ids,
               const QString& name, std::function<void(const protocol::Mended&)> done) {
  const auto& types = shell.site().info().types;
  const auto type = std::ranges::find(types, first.type, &protocol::TypeInfo::name);
  const bool has_fields = first.data.text.starts_with('{') || first.data.text.starts_with("[{");
  if (first.no_edit || type == types.end() || !has_fields) {
    shell.tell(EditPrompt::tr("%1 cannot be edited. %2")
                   .arg(Words::name(first.type, first.key), toQt(first.no_edit.value_or(""))),
               Tone::warning);
    return;
  }
  (new EditPrompt(shell, first, *type, ids, name, std::move(done)))->open();
}

}  // namespace daybook::console
