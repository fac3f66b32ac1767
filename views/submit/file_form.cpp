#include "views/submit/file_form.h"

#include "engine/client/file_submission.h"
#include "models/file_guess.h"
#include "models/strings.h"

namespace daybook::console {

FileForm::FileForm(LiveSite& site, std::function<void(bool, const QString&)> changed)
    : site_(site),
      changed_(std::move(changed)),
      file_(
          new PathField(tr("File"), PathKind::file_to_read,
                        tr("Transactions (*.csv *.json *.jsonl *.ndjson *.txt);;All files (*)"))) {
  file_->editor().setObjectName("file");
  file_->editor().setPlaceholderText(tr("CSV, JSON or JSON Lines"));
  encoding_->addItem(tr("Unicode (UTF-8)"));
  encoding_->addItem(tr("Western (Windows-1252)"), "windows-1252");
  keys_->addItems({tr("Each row, with its key in a column"),
                   tr("The rows that share a column's value"),
                   tr("Each row, numbered in a batch")});
  columns_->setEditable(true);
  columns_->setToolTip(tr("For a key of several columns, type their names with commas between"));
  batch_->setToolTip(tr("The keys are this name with /1, /2 and so on"));
  addField(form_, tr("File"), file_);
  addField(form_, tr("Encoding"), encoding_);
  addField(form_, tr("Type"), type_);
  addField(form_, tr("A transaction is"), keys_);
  addField(form_, tr("Key column"), columns_);
  addField(form_, tr("Batch name"), batch_);
  addField(form_, tr("Date"), date_);
  setLayout(form_);
  setFocusProxy(file_);

  typing_.setSingleShot(true);
  typing_.setInterval(std::chrono::milliseconds(250));
  connect(&typing_, &QTimer::timeout, this, &FileForm::look);
  const auto look_again = [this] {
    ++question_;
    changed_(false, {});
    typing_.start();
  };
  connect(&file_->editor(), &QLineEdit::textChanged, this, look_again);
  connect(encoding_, &QComboBox::currentIndexChanged, this, look_again);
  connect(keys_, &QComboBox::currentIndexChanged, this, &FileForm::showRows);
  showRows();
}

std::optional<std::string> FileForm::encoding() const {
  const QVariant name = encoding_->currentData();
  return name.isValid() ? std::optional(name.toString().toStdString()) : std::nullopt;
}

void FileForm::look() {
  if (path().isEmpty()) {
    return;
  }
  site_.use(
      this,
      [file = toPath(path()), encoded = encoding()](Client& client) {
        return outlineFile(client, file, encoded);
      },
      [this, question = question_](const protocol::FileOutline& outline) {
        if (question == question_) {
          propose(outline);
          changed_(true, {});
        }
      },
      [this, question = question_](const Error& error) {
        if (question == question_) {
          changed_(false, messageOf(error));
        }
      });
}

void FileForm::propose(const protocol::FileOutline& outline) {
  const protocol::FileOptions guess =
      guessOptions(outline.columns, site_.info().types, toPath(path()).stem());
  batch_->setText(toQt(toPath(path()).stem().string()));
  // Another file of the same shape keeps what the user chose.
  if (std::exchange(outline_, outline) == outline) {
    return;
  }
  const bool csv = outline.format == protocol::FileFormat::csv;
  type_->clear();
  columns_->clear();
  date_->clear();
  if (!csv) {
    type_->addItem(tr("As each transaction says"));
  }
  for (const protocol::TypeInfo& type : site_.info().types) {
    type_->addItem(toQt(type.name), toQt(type.name));
  }
  date_->addItem(tr("The current business day"));
  for (const std::string& column : outline.columns) {
    columns_->addItem(toQt(column));
    date_->addItem(tr("From the column %1").arg(toQt(column)), toQt(column));
  }
  if (csv) {
    type_->setCurrentText(toQt(guess.type.value_or("")));
    const std::vector<std::string>& named = guess.key.empty() ? guess.group_by : guess.key;
    const Keys by_column = guess.key.empty() ? Keys::shared : Keys::each_row;
    keys_->setCurrentIndex(static_cast<int>(named.empty() ? Keys::numbered : by_column));
    columns_->setCurrentIndex(named.empty() ? 0 : columns_->findText(toQt(named.front())));
  }
  showRows();
}

void FileForm::showRows() {
  const bool csv = outline_ && outline_->format == protocol::FileFormat::csv;
  const bool numbered = static_cast<Keys>(keys_->currentIndex()) == Keys::numbered;
  form_->setRowVisible(type_, outline_.has_value());
  form_->setRowVisible(keys_, csv);
  form_->setRowVisible(columns_, csv && !numbered);
  form_->setRowVisible(batch_, csv && numbered);
  form_->setRowVisible(date_, csv);
}

protocol::FileOptions FileForm::options() const {
  protocol::FileOptions chosen{.encoding = encoding(), .wait = true};
  if (type_->currentData().isValid()) {
    chosen.type = type_->currentData().toString().toStdString();
  }
  if (!outline_ || outline_->format != protocol::FileFormat::csv) {
    return chosen;
  }
  if (date_->currentData().isValid()) {
    chosen.date_column = date_->currentData().toString().toStdString();
  }
  const auto keys = static_cast<Keys>(keys_->currentIndex());
  if (keys == Keys::numbered) {
    chosen.batch = batch_->text().trimmed().toStdString();
    return chosen;
  }
  const QString typed = columns_->currentText();
  // A column's own name may have a comma in it.
  for (const QString& name :
       columns_->findText(typed) >= 0 ? QStringList{typed} : typed.split(',')) {
    (keys == Keys::each_row ? chosen.key : chosen.group_by).push_back(name.trimmed().toStdString());
  }
  return chosen;
}

}  // namespace daybook::console
