#include "views/widgets/field_form.h"

#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

FieldForm::FieldForm(const QStringList& names, const QStringList& hints, int most_rows)
    : form_(newForm()), most_rows_(most_rows), values_(names.size()) {
  form_->setVerticalSpacing(space::tight);
  for (qsizetype field = 0; field < names.size(); ++field) {
    auto* editor = new QLineEdit;
    editor->setObjectName("field-" + names[field]);
    editor->setPlaceholderText(hints.value(field));
    editor->setMaxLength(std::numeric_limits<int>::max());
    addField(form_, names[field], editor);
    editors_ << editor;
  }
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidgetResizable(true);
  setWidget(boxed(form_));
  widget()->setAutoFillBackground(false);
  viewport()->setAutoFillBackground(false);
  fit();
}

void FieldForm::addLeading(const QString& label, QWidget* field) {
  addField(form_, label, field);
  const QFormLayout::TakeRowResult row = form_->takeRow(field);
  form_->insertRow(0, row.labelItem->widget(), field);
  delete row.labelItem;
  delete row.fieldItem;
  fit();
}

void FieldForm::fit() {
  widget()->ensurePolished();
  const int rows = std::max(form_->rowCount(), 1);
  setFixedHeight(form_->sizeHint().height() * std::min(rows, most_rows_) / rows);
}

void FieldForm::setValue(qsizetype field, const QString& value) {
  editor(field).setText(value);
  editor(field).setCursorPosition(0);
  // A line may not keep every character, and what it drops is no change by the user.
  values_[field] = editor(field).text();
}

}  // namespace daybook::console
