#include "views/widgets/controls.h"

#include <QAction>
#include <QFileDialog>
#include <QStyledItemDelegate>
#include <QTimer>

#include "views/theme/icons.h"
#include "views/widgets/label.h"

namespace daybook::console {
namespace {

class ChoiceDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index).expandedTo({0, 26});
  }
};

}  // namespace

QPushButton* button(const QString& text, std::function<void()> run, const char* look) {
  auto* made = new QPushButton(text);
  setLook(made, look);
  made->setAutoDefault(false);
  // A click leaves the focus where it was, on the table that the button acts on.
  made->setFocusPolicy(Qt::TabFocus);
  QObject::connect(made, &QPushButton::clicked, made, std::move(run));
  return made;
}

QPushButton* buttonFor(QAction* action, const char* look) {
  QPushButton* made = button(
      {}, [action] { action->trigger(); }, look);
  const auto follow = [made, action] {
    made->setText(action->iconText());
    made->setEnabled(action->isEnabled());
    made->setToolTip(action->toolTip());
  };
  QObject::connect(action, &QAction::changed, made, follow);
  follow();
  return made;
}

QPushButton* iconButtonFor(QAction* action) {
  QPushButton* made = buttonFor(action);
  made->setIcon(action->icon());
  made->setIconSize({space::icon + 2, space::icon});
  return made;
}

QLineEdit* searchField(const QString& placeholder) {
  auto* field = new QLineEdit;
  field->setPlaceholderText(placeholder);
  field->setAccessibleName(placeholder);
  field->setClearButtonEnabled(true);
  field->addAction(iconFor(Icon::search, Tone::muted), QLineEdit::LeadingPosition);
  setLook(field, "search");
  return field;
}

QComboBox* choiceField(const QString& name) {
  auto* field = new QComboBox;
  field->setAccessibleName(name);
  field->setItemDelegate(new ChoiceDelegate(field));
  field->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  field->setMinimumContentsLength(8);
  return field;
}

QDateEdit* dateField(QDate date) {
  auto* field = new QDateEdit(date);
  field->setDisplayFormat(QCoreApplication::translate("Format", "d MMM yyyy"));
  return field;
}

QPlainTextEdit* outputBox(const QString& key, const QString& name) {
  auto* box = new QPlainTextEdit;
  box->setObjectName(key);
  box->setAccessibleName(name);
  box->setReadOnly(true);
  box->setTabChangesFocus(true);
  box->setFont(fontFor(TextStyle::code));
  box->document()->setDocumentMargin(space::near);
  setLook(box, "output");
  return box;
}

QTimer* afterTyping(QObject* owner, std::function<void()> run, std::chrono::milliseconds pause) {
  auto* timer = new QTimer(owner);
  timer->setSingleShot(true);
  timer->setInterval(pause);
  QObject::connect(timer, &QTimer::timeout, owner, std::move(run));
  return timer;
}

QFormLayout* newForm() {
  auto* form = new QFormLayout;
  form->setContentsMargins({});
  form->setHorizontalSpacing(space::wide);
  form->setVerticalSpacing(space::near);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return form;
}

void addField(QFormLayout* form, const QString& label, QWidget* field) {
  auto* caption = new Label(label, TextStyle::body, Tone::muted);
  caption->setFixedHeight(28);
  caption->setSizePolicy(QSizePolicy::Minimum, QSizePolicy::Fixed);
  field->setAccessibleName(label);
  form->addRow(caption, field);
}

void choosePath(QWidget* parent, const QString& title, PathKind kind,
                std::function<void(const QString&)> chosen, const QString& filter,
                const QString& suggestion) {
  auto* chooser = new QFileDialog(parent, title, {}, filter);
  chooser->setAttribute(Qt::WA_DeleteOnClose);
  if (kind == PathKind::folder) {
    chooser->setFileMode(QFileDialog::Directory);
    chooser->setOption(QFileDialog::ShowDirsOnly);
  } else if (kind == PathKind::file_to_write) {
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(suggestion.section('.', -1));
    chooser->selectFile(suggestion);
  } else {
    chooser->setFileMode(QFileDialog::ExistingFile);
  }
  QObject::connect(chooser, &QFileDialog::fileSelected, parent, std::move(chosen));
  chooser->open();
}

}  // namespace daybook::console
