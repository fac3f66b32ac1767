#include "views/welcome/sample_prompt.h"

#include <QDir>
#include <QSpinBox>

#include "models/site/workers.h"
#include "models/strings.h"
#include "models/submit/file_sheets.h"
#include "views/submit/file_choices.h"
#include "views/widgets/controls.h"
#include "views/widgets/path_field.h"
#include "views/widgets/prompt.h"
#include "views/widgets/table_view.h"

namespace daybook::console {
namespace {

class SamplePrompt : public Prompt {
  Q_DECLARE_TR_FUNCTIONS(SamplePrompt)

 public:
  SamplePrompt(QWidget* parent, Drafter drafter, const QString& sample, CreateFromSample create)
      : Prompt(parent, tr("New site from a file"),
               tr("Choose an export from your till or spreadsheet. Daybook proposes a site that "
                  "posts files like it, which you can refine on the Definitions page.")),
        drafter_(drafter),
        sample_(new PathField(tr("Sample file"), PathKind::file_to_read,
                              tr("Tables (*.csv *.tsv *.txt);;All files (*)"))) {
    setFixedWidth(1000);
    layOut();
    create_ = addChoice(
        tr("Create"),
        [this, done = std::move(create)] { done(*draft_, folder_->path(), sample_->path()); },
        "primary");
    connect(&sample_->editor(), &QLineEdit::textChanged, this, [this] {
      proposed_ = false;
      draftSoon();
    });
    connect(currency_, &QLineEdit::textEdited, this, &SamplePrompt::draftSoon);
    connect(&folder_->editor(), &QLineEdit::textChanged, this, &SamplePrompt::showReadiness);
    folder_->setPath(QDir::home().filePath("daybook"));
    sample_->setPath(sample);
    sample_->setFocus();
  }

 private:
  void layOut() {
    sample_->editor().setPlaceholderText(tr("A CSV file with a header and some rows"));
    folder_->editor().setObjectName("folder");
    currency_->setMaxLength(3);
    currency_->setToolTip(tr("A code such as EUR. It cannot be changed once the site exists"));
    const auto draft_soon = [this] { draftSoon(); };
    keys_.emplace(choices_, draft_soon);
    console::addField(choices_, tr("Its amount is"), amount_);
    console::addField(choices_, tr("Currency"), currency_);
    console::addField(choices_, tr("Money decimals"), decimals_);
    decimals_->setMaximum(protocol::most_draft_decimals);
    decimals_->setToolTip(tr("The most that any price will have. It cannot be changed later"));
    connect(decimals_, &QSpinBox::valueChanged, this, draft_soon);
    reading_.emplace(choices_, draft_soon);
    choices_->setRowVisible(amount_, false);
    choices_->setRowVisible(currency_, false);
    choices_->setRowVisible(decimals_, false);
    amount_->setMinimumHeight(28);
    QWidget* choices = boxed(choices_);
    choices->setFixedWidth(350);

    auto* view = new TableView(*fields_, "draft-fields", tr("Fields"), nullptr);
    view->setEmptyText(Icon::file_earmark_arrow_up, tr("Choose a sample"),
                       tr("Each of its columns becomes a field."));
    view->setMinimumHeight(290);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    fields_->show({});
    addField(tr("Sample file"), sample_);
    addField(tr("Site's folder"), folder_);
    // The two forms read as one, so their fields start at one line.
    for (QFormLayout* part : {&form(), choices_}) {
      for (int row = 0; row < part->rowCount(); ++row) {
        part->itemAt(row, QFormLayout::LabelRole)->widget()->setMinimumWidth(104);
      }
    }
    body().addLayout(across({choices, {view, 1}}, 24));
  }

  void draftSoon() {
    ++question_;
    draft_.reset();
    showReadiness();
    typing_->start();
  }

  void draft() {
    protocol::DraftChoices choices;
    reading_->fill(choices.options);
    if (proposed_) {
      keys_->fill(choices.options);
      choices.currency = currency_->text().toStdString();
      choices.money_decimals = decimals_->value();
    }
    if (sample_->path().isEmpty()) {
      return;
    }
    Workers::shared().run(
        this,
        [drafter = drafter_, path = toPath(sample_->path()), choices] {
          return drafter(path, choices);
        },
        [this, question = question_](protocol::SiteDraft found) {
          if (question == question_) {
            take(std::move(found));
          }
        },
        [this, question = question_](const Error& error) {
          if (question == question_) {
            notice().say(FileSheets::reworded(error.what()), Tone::danger);
          }
        });
  }

  void take(protocol::SiteDraft found) {
    if (!std::exchange(proposed_, true)) {
      std::vector<std::string> columns(found.fields.size());
      std::ranges::transform(found.fields, columns.begin(), &protocol::DraftField::column);
      keys_->offer(columns, found.options);
      reading_->offer(true, found.options);
      currency_->setText(toQt(found.currency));
      choices_->setRowVisible(amount_, true);
      choices_->setRowVisible(currency_, true);
      choices_->setRowVisible(decimals_, true);
      const QSignalBlocker quiet(decimals_);
      decimals_->setValue(found.money_decimals);
    }
    amount_->setText(found.amount.empty() ? tr("None: no column has money")
                                          : toQt(found.amount).remove(':').replace('*', u'×'));
    fields_->show(FileSheets::fields(found));
    notice().hide();
    if (found.problems.empty()) {
      draft_ = std::move(found);
    } else {
      notice().say(FileSheets::reworded(found.problems.front()), Tone::danger);
    }
    showReadiness();
  }

  void showReadiness() {
    const bool ready = draft_ && !folder_->path().isEmpty();
    create_->setEnabled(ready);
    create_->setToolTip(ready ? QString() : tr("Choose a sound sample and a folder first"));
  }

  Drafter drafter_;
  PathField* sample_;
  PathField* folder_ = new PathField(tr("Site's folder"), PathKind::folder);
  QFormLayout* choices_ = newForm();
  std::optional<KeyChoices> keys_;
  std::optional<ReadingChoices> reading_;
  Label* amount_ = new Label;
  QLineEdit* currency_ = new QLineEdit;
  QSpinBox* decimals_ = new QSpinBox;
  SheetModel* fields_ = new SheetModel(this);
  QPushButton* create_ = nullptr;

  // Only while it is sound, and matches the choices.
  std::optional<protocol::SiteDraft> draft_;
  // Whether the choices are for this sample.
  bool proposed_ = false;
  QTimer* typing_ = afterTyping(this, [this] { draft(); });
  int question_ = 0;
};

}  // namespace

void askForSiteFromSample(QWidget* parent, Drafter drafter, const QString& sample,
                          CreateFromSample create) {
  (new SamplePrompt(parent, drafter, sample, std::move(create)))->open();
}

}  // namespace daybook::console
