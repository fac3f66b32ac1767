#include "views/help/help_window.h"

#include <QAction>
#include <QScreen>

#include "views/theme/icons.h"
#include "views/widgets/layouts.h"

namespace daybook::console {

HelpWindow::HelpWindow(QWidget* parent) : QWidget(parent, Qt::Window) {
  setObjectName("help");
  setWindowTitle(tr("Daybook Manual"));
  search_->setObjectName("help-search");
  view_->setObjectName("help-text");
  view_->setAccessibleName(tr("Text of the chapter"));
  view_->setMinimumWidth(ManualView::measure + 3 * space::margin);
  contents_->makePlainList();
  contents_->setEmptyText(Icon::search, tr("No chapter has that"));

  auto* side = new QFrame;
  setLook(side, "panel");
  side->setFixedWidth(280);
  side->setLayout(down({across({makeStep(Icon::arrow_left, tr("Back"), QKeySequence::Back,
                                         &QTextBrowser::backward, &QTextBrowser::backwardAvailable),
                                makeStep(Icon::arrow_right, tr("Forward"), QKeySequence::Forward,
                                         &QTextBrowser::forward, &QTextBrowser::forwardAvailable),
                                {search_, 1}},
                               space::tight),
                        {contents_, 1}},
                       space::near));
  side->layout()->setContentsMargins(space::near, space::apart, space::near, space::near);
  setLayout(across({side, {view_, 1}}, 0));
  resize(minimumSizeHint().width(), std::min(760, screen()->availableSize().height() - 60));

  connect(addAction(tr("Close"), Qt::Key_Escape), &QAction::triggered, this, &QWidget::close);
  connect(addAction(tr("Find"), QKeySequence::Find), &QAction::triggered, this, [this] {
    search_->setFocus();
    search_->selectAll();
  });
  connect(search_, &QLineEdit::textChanged, this, &HelpWindow::search);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    if (!view_->findNext(search_->text()) && !listed_.isEmpty()) {
      contents_->selectOnly(0);
    }
  });
  connect(contents_, &TableView::selectionMoved, this, &HelpWindow::openChosenChapter);
  connect(view_, &QTextBrowser::sourceChanged, this, &HelpWindow::markChapter);
  listChapters();
}

QPushButton* HelpWindow::makeStep(Icon icon, const QString& name, QKeySequence::StandardKey keys,
                                  void (QTextBrowser::*step)(),
                                  void (QTextBrowser::*available)(bool)) {
  QPushButton* made = button(
      {}, [this, step] { (view_->*step)(); }, "link");
  made->setIcon(iconFor(icon));
  made->setAccessibleName(name);
  made->setToolTip(name);
  made->setShortcut(keys);
  made->setEnabled(false);
  connect(view_, available, made, &QWidget::setEnabled);
  return made;
}

void HelpWindow::turnTo(const QUrl& url) {
  search_->clear();
  // First, since a heading's place depends on the width of the text.
  show();
  view_->setSource(url);
  view_->setFocus();
  raise();
  activateWindow();
}

void HelpWindow::search() {
  listChapters();
  QTextCursor start = view_->textCursor();
  start.setPosition(start.selectionStart());
  if (view_->textCursor().hasSelection()) {
    view_->setTextCursor(start);
  }
  view_->findNext(search_->text());
}

void HelpWindow::listChapters() {
  Sheet sheet{.headings = {{tr("Chapter"), ColumnKind::prose}}};
  listed_.clear();
  for (const manual::Chapter& chapter : chapters_) {
    if (chapter.markdown.contains(search_->text(), Qt::CaseInsensitive)) {
      listed_ << chapter.url;
      sheet.rows.push_back({Cell{chapter.title}});
    }
  }
  titles_->show(std::move(sheet));
  markChapter();
}

void HelpWindow::markChapter() {
  contents_->selectOnly(static_cast<int>(listed_.indexOf(view_->chapter())));
}

void HelpWindow::openChosenChapter() {
  const QList<int> rows = contents_->selection();
  if (rows.size() == 1 && listed_.at(rows.first()) != view_->chapter()) {
    view_->setSource(listed_.at(rows.first()));
    view_->findNext(search_->text());
  }
}

}  // namespace daybook::console
