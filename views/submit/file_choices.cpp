#include "views/submit/file_choices.h"

#include "engine/values/text.h"
#include "models/strings.h"
#include "models/submit/file_sheets.h"

namespace daybook::console {
namespace {

template <class Convention>
void listConventions(QComboBox& field, const QString& unsaid) {
  field.addItem(unsaid);
  forEachNamed<Convention>([&](Convention convention, std::string_view name) {
    field.addItem(FileSheets::name(convention), toQt(name));
  });
}

template <class Convention>
void showConvention(QComboBox& field, std::optional<Convention> convention) {
  const QSignalBlocker quiet(field);
  field.setCurrentIndex(convention ? field.findData(toQt(nameOf(*convention))) : 0);
}

}  // namespace

std::optional<std::string> chosenText(const QComboBox& field) {
  const QVariant text = field.currentData();
  return text.isValid() ? std::optional(text.toString().toStdString()) : std::nullopt;
}

KeyChoices::KeyChoices(QFormLayout* form, const std::function<void()>& changed) : form_(form) {
  keys_->addItems({tr("Each row, with its own key"), tr("The rows that share a key"),
                   tr("Each row, numbered")});
  columns_->setEditable(true);
  columns_->setToolTip(tr("For a key of several columns, type their names with commas between"));
  batch_->setToolTip(tr("The keys are this name with /1, /2 and so on"));
  addField(form, tr("A transaction is"), keys_);
  addField(form, tr("Key column"), columns_);
  addField(form, tr("Batch name"), batch_);
  QObject::connect(keys_, &QComboBox::currentIndexChanged, keys_, [this, changed] {
    showRows();
    changed();
  });
  QObject::connect(columns_, &QComboBox::currentTextChanged, columns_, changed);
  QObject::connect(batch_, &QLineEdit::textEdited, batch_, changed);
  showRows();
}

void KeyChoices::offer(const std::vector<std::string>& columns,
                       const protocol::FileOptions& proposed) {
  const QSignalBlocker quiet_keys(keys_);
  const QSignalBlocker quiet_columns(columns_);
  columns_->clear();
  for (const std::string& column : columns) {
    columns_->addItem(toQt(column));
  }
  const std::vector<std::string>& named = proposed.key.empty() ? proposed.group_by : proposed.key;
  const Keys by_column = proposed.key.empty() ? Keys::shared : Keys::each_row;
  keys_->setCurrentIndex(static_cast<int>(named.empty() ? Keys::numbered : by_column));
  if (!named.empty()) {
    columns_->setCurrentText(toQt(joined(named)));
  }
  showRows();
}

void KeyChoices::nameBatch(const QString& name) {
  batch_named_ = true;
  batch_->setText(name);
  showRows();
}

void KeyChoices::showRows() {
  const bool table = columns_->count() > 0;
  form_->setRowVisible(keys_, table);
  form_->setRowVisible(columns_, table && keys() != Keys::numbered);
  form_->setRowVisible(batch_, table && keys() == Keys::numbered && batch_named_);
}

void KeyChoices::fill(protocol::FileOptions& options) const {
  if (columns_->count() == 0) {
    return;
  }
  if (keys() == Keys::numbered) {
    options.batch = batch_->text().trimmed().toStdString();
    return;
  }
  const QString typed = columns_->currentText();
  // A column's own name may have a comma in it.
  for (const QString& name :
       columns_->findText(typed) >= 0 ? QStringList{typed} : typed.split(',')) {
    (keys() == Keys::each_row ? options.key : options.group_by)
        .push_back(name.trimmed().toStdString());
  }
}

ReadingChoices::ReadingChoices(QFormLayout* form, const std::function<void()>& changed)
    : form_(form) {
  listConventions<DecimalMark>(*numbers_, tr("As the file shows"));
  listConventions<DateOrder>(*dates_, tr("As the file shows"));
  encoding_->addItem(tr("Unicode"));
  encoding_->addItem(tr("Western (Windows-1252)"), "windows-1252");
  encoding_->addItem(tr("Central European (Windows-1250)"), "windows-1250");
  encoding_->addItem(tr("Cyrillic (Windows-1251)"), "windows-1251");
  encoding_->addItem(tr("Japanese (Shift JIS)"), "Shift_JIS");
  encoding_->addItem(tr("Chinese (GB 18030)"), "GB18030");
  encoding_->addItem(tr("UTF-16 with no mark"), "UTF-16LE");
  addField(form, tr("Numbers"), numbers_);
  addField(form, tr("Dates"), dates_);
  addField(form, tr("Encoding"), encoding_);
  for (QComboBox* field : {numbers_, dates_, encoding_}) {
    QObject::connect(field, &QComboBox::currentIndexChanged, field, changed);
  }
  offer(false, {});
}

void ReadingChoices::offer(bool table, const protocol::FileOptions& proposed) {
  showConvention(*numbers_, proposed.decimal_mark);
  showConvention(*dates_, proposed.date_order);
  form_->setRowVisible(numbers_, table);
  form_->setRowVisible(dates_, table);
}

void ReadingChoices::fill(protocol::FileOptions& options) const {
  options.decimal_mark = named<DecimalMark>(chosenText(*numbers_).value_or(""));
  options.date_order = named<DateOrder>(chosenText(*dates_).value_or(""));
  options.encoding = chosenText(*encoding_);
}

}  // namespace daybook::console
