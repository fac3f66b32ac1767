#include "views/shell/finder.h"

#include <QKeyEvent>
#include <QPainter>

#include "views/widgets/card.h"
#include "views/widgets/controls.h"

namespace daybook::console {

Finder::Finder(Commands& commands, QWidget* parent)
    : QWidget(parent),
      commands_(commands),
      field_(searchField(tr("A transaction's key or any value, a monitor, a page or a command"))),
      list_(new TableView(*findings_, "findings", tr("Findings"), nullptr)) {
  field_->setObjectName("finder");
  setLook(field_, "bare");
  field_->installEventFilter(this);
  list_->makePlainList();
  list_->fitRows(11);
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setEmptyText(
      Icon::none, tr("Nothing matches"),
      tr("A transaction is found by the start of its key, or by three letters of any value."));
  auto* rule = new QFrame;
  setLook(rule, "footer");
  rule->setFixedHeight(1);
  card_ = new Card(down({field_, rule, list_}, 6));
  card_->layout()->setContentsMargins(space::near, 6, space::near, space::near);
  card_->setFixedWidth(720);
  setLayout(down({across({spring, card_, spring}), spring}));
  layout()->setContentsMargins(0, 64, 0, space::margin);

  connect(field_, &QLineEdit::textChanged, this, &Finder::search);
  connect(list_, &QTableView::clicked, this, [this](const QModelIndex& at) { choose(at.row()); });
  hide();
}

void Finder::open() {
  if (!isVisible()) {
    focus_before_ = window()->focusWidget();
  }
  commands_.refresh();
  field_->clear();
  search();
  raise();
  show();
  field_->setFocus();
}

void Finder::dismiss() {
  ++question_;
  hide();
  if (focus_before_) {
    focus_before_->setFocus();
  }
}

std::vector<Finding> Finder::commandsLike(const QString& typed) const {
  std::vector<Finding> found;
  for (QAction* action : commands_.all()) {
    const QString title = action->text().remove('&');
    if (action->objectName() != "view.find" && matchesWords(title, typed)) {
      found.push_back({static_cast<Icon>(action->data().toInt()),
                       title,
                       {action->statusTip(), Tone::muted},
                       action->shortcut().toString(QKeySequence::NativeText)});
      if (action->isEnabled()) {
        found.back().choose = [action] { action->trigger(); };
      }
    }
  }
  std::ranges::stable_sort(found, {}, [&](const Finding& finding) {
    return std::tuple(!finding.choose, !finding.title.startsWith(typed, Qt::CaseInsensitive));
  });
  return found;
}

void Finder::search() {
  const QString typed = field_->text().trimmed();
  choose_first_ = false;
  findings_->clear();
  take(commandsLike(typed));
  const int question = ++question_;
  for (const Search& ask : searches_) {
    if (!typed.isEmpty()) {
      ask(typed, [this, question](const std::vector<Finding>& findings) {
        if (question == question_) {
          take(findings);
        }
      });
    }
  }
}

void Finder::take(const std::vector<Finding>& findings) {
  const bool first = findings_->rowCount() == 0 && !findings.empty();
  findings_->append(findings);
  if (first) {
    list_->selectOnly(0);
    if (choose_first_) {
      choose(0);
    }
  }
}

void Finder::choose(int row) {
  if (const auto run = findings_->at(row).choose) {
    dismiss();
    run();
  }
}

bool Finder::eventFilter(QObject* /*watched*/, QEvent* event) {
  // A shortcut has taken the user elsewhere.
  if (event->type() == QEvent::FocusOut && window()->focusWidget() != field_) {
    ++question_;
    hide();
  }
  if (event->type() != QEvent::KeyPress) {
    return false;
  }
  const int rows = findings_->rowCount();
  const int row = list_->selection().value(0);
  switch (const int key = static_cast<QKeyEvent*>(event)->key()) {
    case Qt::Key_Escape:
      dismiss();
      return true;
    case Qt::Key_Return:
    case Qt::Key_Enter:
      choose_first_ = rows == 0;
      if (rows > 0) {
        choose(row);
      }
      return true;
    case Qt::Key_Up:
    case Qt::Key_Backtab:
    case Qt::Key_Down:
    case Qt::Key_Tab:
      if (rows > 0) {
        list_->selectOnly((row + (key == Qt::Key_Up || key == Qt::Key_Backtab ? rows - 1 : 1)) %
                          rows);
      }
      return true;
    default:
      return false;
  }
}

void Finder::mousePressEvent(QMouseEvent* event) {
  if (!card_->geometry().contains(event->pos())) {
    dismiss();
  }
}

void Finder::paintEvent(QPaintEvent* /*event*/) {
  QPainter(this).fillRect(rect(), QColor(8, 12, 20, 110));
}

}  // namespace daybook::console
