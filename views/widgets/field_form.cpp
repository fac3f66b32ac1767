#include "views/widgets/field_form.h"

#include "views/widgets/controls.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

FieldForm::FieldForm(const QStringList& names, const QStringList& hints, int most_rows)
    : values_(names.size()) {
  QFormLayout* form = newForm();
  form->setVerticalSpacing(space::tight);
  for (qsizetype field = 0; field < names.size(); ++field) {
    auto* editor = new QLineEdit;
    editor->setObjectName("field-" + names[field]);
    editor->setPlaceholderText(hints.value(field));
    editor->setMaxLength(std::numeric_limits<int>::max());
    addField(form, names[field], editor);
    editors_ << editor;
  }
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidgetResizable(true);
  setWidget(boxed(form));
  widget()->setAutoFillBackground(false);
  viewport()->setAutoFillBackground(false);
  widget()->ensurePolished();
  const auto rows = static_cast<int>(std::max<qsizetype>(names.size(), 1));
  setFixedHeight(widget()->sizeHint().height() * std::min(rows, most_rows) / rows);
}

void FieldForm::setValue(qsizetype field, const QString& value) {
  editor(field).setText(value);
  editor(field).setCursorPosition(0);
  // A line may not keep every character, and what it drops is no change by the user.
  values_[field] = editor(field).text();
}

}  // namespace daybook::console
