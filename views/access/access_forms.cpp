#include "views/access/access_forms.h"

#include "engine/protocol/access.h"

namespace daybook::console {

QLineEdit* AccessPrompt::addText(const QString& label, const QString& text) {
  auto* field = new QLineEdit(text);
  addField(label, field);
  return field;
}

QLineEdit* AccessPrompt::addPassword(const QString& label, const QString& hint) {
  QLineEdit* field = addText(label);
  field->setEchoMode(QLineEdit::Password);
  field->setPlaceholderText(hint);
  return field;
}

QLineEdit* AccessPrompt::addNewPassword(const QString& label, const QString& hint) {
  password_ = addPassword(
      label, hint.isEmpty() ? tr("At least %1 characters").arg(protocol::shortest_password) : hint);
  repeated_ = addPassword(tr("Once more"));
  return password_;
}

QString AccessPrompt::whatRoleMay(Role role) {
  switch (role) {
    case Role::sender:
      return tr("May submit transactions, signals and replies, and read its own results.");
    case Role::viewer:
      return tr("May see everything, and change nothing.");
    case Role::operator_:
      return tr("May also control monitors, jobs and polling, and run checks.");
    case Role::support:
      return tr("May also act on stuck work and maintain master files.");
    case Role::supervisor:
      return tr("May also end or force a business day.");
    case Role::admin:
      break;
  }
  return tr("May do everything, and add users and tokens.");
}

std::function<Role()> AccessPrompt::addRole(Role chosen, Role lowest) {
  QComboBox* choice = choiceField(tr("Role"));
  auto* meaning = new Label({}, TextStyle::caption, Tone::muted);
  addField(tr("Role"), choice);
  form().addRow(new Label, meaning);
  const auto current = [choice] { return static_cast<Role>(choice->currentData().toInt()); };
  connect(choice, &QComboBox::currentIndexChanged, this,
          [meaning, current] { meaning->setText(whatRoleMay(current())); });
  forEachNamed<Role>([&](Role role, std::string_view name) {
    if (role >= std::min(lowest, chosen)) {
      choice->addItem(toQt(name), static_cast<int>(role));
    }
  });
  choice->setCurrentIndex(choice->findData(static_cast<int>(chosen)));
  return current;
}

void AccessPrompt::addSubmit(const QString& text, std::function<void()> run) {
  submit_ = addAttempt(
      text,
      [this, run = std::move(run)] {
        if (password_ != nullptr && password_->text() != repeated_->text()) {
          refused(tr("The two passwords differ."));
          return;
        }
        notice().hide();
        submit_->setEnabled(false);
        run();
      },
      "primary");
}

void AccessPrompt::refused(const QString& why) {
  submit_->setEnabled(true);
  submit_->setDefault(true);
  if (!why.isEmpty()) {
    notice().say(why, Tone::danger);
  }
}

OnError AccessPrompt::refusal() {
  return [this](const Error& error) { refused(tr("That did not work: %1").arg(messageOf(error))); };
}

QString fingerprintLines(std::string_view fingerprint) {
  return toQt(fingerprint).replace('-', ' ').replace(39, 1, '\n');
}

QLabel* fixedWidthText(const QString& text) {
  auto* label = new Paragraph(text);
  label->setFont(fontFor(TextStyle::code));
  label->setWordWrap(false);
  return label;
}

}  // namespace daybook::console
