#include "views/submit/file_form.h"

#include "engine/client/file_submission.h"
#include "models/strings.h"
#include "models/submit/file_sheets.h"

namespace daybook::console {
namespace {

// More than this, and it is rather the type that is wrong.
constexpr std::size_t most_column_choices = 4;

}  // namespace

FileForm::FileForm(LiveSite& site, std::function<void(bool, const QString&)> changed)
    : site_(site),
      changed_(std::move(changed)),
      file_(new PathField(
          tr("File"), PathKind::file_to_read,
          tr("Transactions (*.csv *.tsv *.json *.jsonl *.ndjson *.txt);;All files (*)"))) {
  file_->editor().setObjectName("file");
  file_->editor().setPlaceholderText(tr("A CSV, JSON or JSON Lines file"));
  const auto look_soon = [this] { lookSoon(); };
  addField(form_, tr("Type"), type_);
  keys_.emplace(form_, look_soon);
  addField(form_, tr("Business date"), date_);
  reading_.emplace(form_, look_soon);
  form_->setRowVisible(type_, false);
  form_->setRowVisible(date_, false);
  setLayout(form_);

  connect(&file_->editor(), &QLineEdit::textChanged, this, look_soon);
  connect(date_, &QComboBox::currentIndexChanged, this, look_soon);
  connect(type_, &QComboBox::currentIndexChanged, this, [this] {
    dropColumnChoices();
    lookSoon();
  });
}

void FileForm::lookSoon() {
  ++question_;
  changed_(false, {});
  typing_->start();
}

void FileForm::look() {
  if (file_->path().isEmpty()) {
    return;
  }
  site_.use(
      this,
      [file = toPath(file_->path()), encoding = options().encoding](Client& client) {
        return outlineFile(client, file, encoding);
      },
      [this, question = question_](const protocol::FileOutline& outline) {
        if (question == question_) {
          propose(outline);
          changed_(true, {});
        }
      },
      [this, question = question_](const Error& error) {
        if (question == question_) {
          changed_(false, FileSheets::reworded(error.what()));
        }
      });
}

void FileForm::propose(const protocol::FileOutline& outline) {
  const bool csv = outline.format == protocol::FileFormat::csv;
  if (std::exchange(outlined_path_, file_->path()) != file_->path()) {
    keys_->nameBatch(toQt(toPath(file_->path()).filename().string()));
  }
  // Another file of the same shape keeps what the user chose.
  if (outline_ && outline_->format == outline.format && outline_->columns == outline.columns) {
    return;
  }
  outline_ = outline;
  const protocol::FileOptions& suggested = outline.suggested;
  const QSignalBlocker quiet_type(type_);
  const QSignalBlocker quiet_date(date_);
  type_->clear();
  if (!csv) {
    type_->addItem(tr("As each transaction says"));
  }
  for (const protocol::TypeInfo& type : site_.info().types) {
    type_->addItem(toQt(type.name), toQt(type.name));
  }
  type_->setCurrentText(toQt(suggested.type.value_or("")));
  date_->clear();
  date_->addItem(tr("The current day"));
  for (const std::string& column : outline.columns) {
    date_->addItem(tr("From %1").arg(toQt(column)), toQt(column));
    if (column == suggested.date_column) {
      date_->setCurrentIndex(date_->count() - 1);
    }
  }
  keys_->offer(outline.columns, suggested);
  reading_->offer(csv, suggested);
  dropColumnChoices();
  for (const std::string& pair : suggested.columns) {
    const std::size_t equals = pair.find('=');
    QComboBox* choice = addColumnChoice(pair.substr(0, equals));
    const QSignalBlocker quiet(choice);
    choice->setCurrentIndex(
        std::max(0, choice->findText(toQt(pair.substr(equals + 1)), Qt::MatchFixedString)));
  }
  form_->setRowVisible(type_, true);
  form_->setRowVisible(date_, csv);
}

void FileForm::askForColumns(const protocol::FilePreview& preview) {
  for (const protocol::ColumnReading& reading : preview.columns) {
    if (reading.field && !reading.column && !reading.optional &&
        !columns_.contains(*reading.field) && columns_.size() < most_column_choices) {
      addColumnChoice(*reading.field);
    }
  }
}

QComboBox* FileForm::addColumnChoice(const std::string& field) {
  QComboBox* choice = columns_[field] = choiceField({});
  choice->addItem(tr("Choose its column"));
  for (const std::string& column : outline_->columns) {
    choice->addItem(toQt(column), toQt(column));
  }
  addField(form_, toQt(field), choice);
  connect(choice, &QComboBox::currentIndexChanged, this, &FileForm::lookSoon);
  return choice;
}

void FileForm::dropColumnChoices() {
  for (const auto& [field, choice] : std::exchange(columns_, {})) {
    form_->removeRow(choice);
  }
}

protocol::FileOptions FileForm::options() const {
  protocol::FileOptions chosen{.type = chosenText(*type_), .date_column = chosenText(*date_)};
  keys_->fill(chosen);
  reading_->fill(chosen);
  for (const auto& [field, choice] : columns_) {
    if (const auto column = chosenText(*choice)) {
      chosen.columns.push_back(field + '=' + *column);
    }
  }
  return chosen;
}

}  // namespace daybook::console
