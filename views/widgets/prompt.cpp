#include "views/widgets/prompt.h"

#include <QEvent>

#include "models/strings.h"

namespace daybook::console {
namespace {

// Makes the fields of all the forms in a dialog begin at the same place.
void alignForms(const QWidget& dialog) {
  QWidgetList labels;
  int widest = 0;
  for (const QFormLayout* form : dialog.findChildren<QFormLayout*>()) {
    for (int row = 0; row < form->rowCount(); ++row) {
      if (const QLayoutItem* label = form->itemAt(row, QFormLayout::LabelRole)) {
        labels << label->widget();
        widest = std::max(widest, label->widget()->sizeHint().width());
      }
    }
  }
  for (QWidget* label : labels) {
    label->setMinimumWidth(widest);
  }
}

}  // namespace

Prompt::Prompt(QWidget* parent, const QString& heading, const QString& text)
    : QDialog(parent),
      cancel_(button(tr("Cancel"), [this] { reject(); })),
      buttons_(across({spring, cancel_})) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(heading);
  setFixedWidth(540);
  auto* title = new Paragraph(heading);
  title->setFont(fontFor(TextStyle::title));
  auto* explanation = new Paragraph(text);
  buttons_->setContentsMargins(0, space::near, 0, 0);
  QBoxLayout* all = down({title, explanation, body_, notice_, buttons_});
  all->setContentsMargins(24, space::margin, 24, space::margin);
  all->setSizeConstraint(QLayout::SetNoConstraint);
  setLayout(all);
  explanation->setVisible(!text.isEmpty());
  cancel_->setDefault(true);
  cancel_->setFocus();
}

// Qt does not fit a window to text that wraps.
bool Prompt::event(QEvent* event) {
  const bool handled = QDialog::event(event);
  if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Polish ||
      event->type() == QEvent::Show) {
    setFixedHeight(layout()->totalHeightForWidth(width()));
  }
  return handled;
}

void Prompt::addField(const QString& label, QWidget* field) {
  console::addField(form_, label, field);
  if (form_->rowCount() == 1) {
    field->setFocus();
  }
}

QLineEdit* Prompt::addReason() {
  reason_ = new QLineEdit;
  reason_->setPlaceholderText(tr("For the journal"));
  addField(tr("Reason"), reason_);
  return reason_;
}

QLineEdit* Prompt::addOptionalReason() {
  auto* field = new QLineEdit;
  field->setPlaceholderText(tr("For the journal (optional)"));
  QFormLayout* row = newForm();
  row->setContentsMargins(0, space::near, 0, 0);
  console::addField(row, tr("Reason"), field);
  body_->addLayout(row);
  alignForms(*this);
  return field;
}

OnError Prompt::complaint() {
  return [this](const Error& error) { notice_->say(messageOf(error), Tone::danger); };
}

QPushButton* Prompt::addChoice(const QString& text, std::function<void()> run, const char* look) {
  return addAttempt(
      text,
      [this, run = std::move(run)] {
        accept();
        run();
      },
      look);
}

QPushButton* Prompt::addAttempt(const QString& text, std::function<void()> run, const char* look) {
  QPushButton* choice = button(text, std::move(run), look);
  buttons_->addWidget(choice);
  // With this, Enter presses whichever button has the focus.
  choice->setAutoDefault(true);
  cancel_->setAutoDefault(true);
  if (std::string_view(look) == "primary") {
    choice->setDefault(true);
    if (cancel_ == focusWidget()) {
      choice->setFocus();
    }
  }
  if (reason_ != nullptr) {
    const auto check = [this, choice] {
      const bool given = !reason_->text().trimmed().isEmpty();
      choice->setEnabled(given);
      choice->setToolTip(given ? QString() : tr("Give a reason first"));
    };
    connect(reason_, &QLineEdit::textChanged, choice, check);
    check();
  }
  return choice;
}

void Prompt::tell(QWidget* parent, const QString& heading, const QString& text) {
  auto* prompt = new Prompt(parent, heading, text);
  prompt->cancelButton().setText(tr("Close"));
  prompt->open();
}

}  // namespace daybook::console
