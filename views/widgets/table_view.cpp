#include "views/widgets/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollBar>

#include "models/strings.h"
#include "models/tables/sheet.h"
#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/widgets/placeholder.h"
#include "views/widgets/prompt.h"

namespace daybook::console {

TableView::TableView(TableModel& model, const QString& key, const QString& name,
                     Preferences* preferences)
    : model_(model), delegate_(new CellDelegate(model, this)) {
  setObjectName(key);
  setAccessibleName(name);
  setHorizontalHeader(new HeadingRow(model));
  setModel(&model);
  setItemDelegate(delegate_);
  setShowGrid(false);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  // Under SingleSelection, Qt selects the neighbour of a row that goes.
  setSelectionMode(ExtendedSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollMode(ScrollPerItem);
  verticalHeader()->hide();
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setDefaultSectionSize(28);
  columns_ = new ColumnLayout(*this, model, *delegate_, preferences, "columns/" + key);

  const auto rows_changed = [this] {
    viewport()->update();
    if (most_rows_ > 0) {
      updateGeometry();
    }
  };
  connect(&model, &TableModel::stateChanged, this, rows_changed);
  connect(&model, &TableModel::rowsInserted, this, rows_changed);
  connect(&model, &TableModel::rowsRemoved, this, rows_changed);
  connect(&model, &TableModel::modelReset, this, rows_changed);
  connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, rows_changed);
  // A row that did not fit was left blank, so its pixels cannot just be moved.
  connect(verticalScrollBar(), &QScrollBar::valueChanged, viewport(),
          qOverload<>(&QWidget::update));
  connect(this, &QTableView::doubleClicked, this,
          [this](const QModelIndex& index) { Q_EMIT rowOpened(index.row()); });
}

void TableView::setEmptyText(Icon icon, const QString& headline, const QString& hint) {
  empty_ = {.text = headline, .tone = Tone::muted, .icon = icon, .detail = hint};
  viewport()->update();
}

void TableView::fitRows(int most) {
  most_rows_ = most;
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);
}

void TableView::makePlainList() {
  horizontalHeader()->hide();
  delegate_->setRuled(false);
  setContextMenuPolicy(Qt::NoContextMenu);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

int TableView::heightFor(int rows) const {
  const int header = horizontalHeader()->isHidden() ? 0 : horizontalHeader()->sizeHint().height();
  const int bar =
      horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
  return header + bar + rows * verticalHeader()->defaultSectionSize();
}

QSize TableView::sizeHint() const {
  const int rows = model_.rowCount();
  return {320, heightFor(most_rows_ > 0 && rows > 0 ? std::min(rows, most_rows_) : 3)};
}

QSize TableView::minimumSizeHint() const {
  return {120, std::min(sizeHint().height(), heightFor(2))};
}

QList<int> TableView::selection() const {
  QList<int> rows;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
      rows << row;
    }
  }
  std::ranges::sort(rows);
  rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
  return rows;
}

void TableView::selectOnly(int row) {
  selectionModel()->setCurrentIndex(
      model_.index(row, 0), QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  // Rows may be half removed now, so listeners hear of it afterwards.
  QMetaObject::invokeMethod(this, &TableView::selectionMoved, Qt::QueuedConnection);
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTableView::currentChanged(current, previous);
  viewport()->update();
}

bool TableView::viewportEvent(QEvent* event) {
  const bool handled = QTableView::viewportEvent(event);
  if (event->type() == QEvent::Enter || event->type() == QEvent::Leave) {
    model_.setHeld(event->type() == QEvent::Enter);
  } else if (event->type() == QEvent::Resize && columns_ != nullptr) {
    columns_->fit();
  }
  return handled;
}

void TableView::showEvent(QShowEvent* event) {
  QTableView::showEvent(event);
  columns_->fit();
}

void TableView::hideEvent(QHideEvent* event) {
  QTableView::hideEvent(event);
  // A table that is hidden because its site is closing must not touch its model.
  QMetaObject::invokeMethod(
      this, [this] { model_.setHeld(viewport()->underMouse() && isVisible()); },
      Qt::QueuedConnection);
}

void TableView::paintEvent(QPaintEvent* event) {
  if (model_.rowCount() == 0) {
    paintPlaceholder();
    return;
  }
  QTableView::paintEvent(event);
  if (model_.state() == TableModel::State::failed) {
    QPainter painter(viewport());
    const QRect strip(0, viewport()->height() - 28, viewport()->width(), 28);
    painter.fillRect(strip, colours().danger_wash);
    drawIcon(painter, {space::near, strip.top() + 7, 14, 14}, alarmIcon(Tone::danger),
             colours().danger);
    painter.setPen(colours().danger);
    drawTextLine(painter, strip.adjusted(30, 0, -space::near, 0),
                 tr("Not up to date: %1").arg(model_.failure()));
  }
}

void TableView::paintPlaceholder() {
  Cell shown = empty_;
  if (model_.state() == TableModel::State::loading) {
    shown = {.text = tr("Loading…"), .tone = Tone::muted};
  } else if (model_.state() == TableModel::State::failed) {
    shown = {.text = tr("This could not be loaded"),
             .tone = Tone::danger,
             .icon = alarmIcon(Tone::danger),
             .detail = model_.failure()};
  }
  QPainter painter(viewport());
  drawPlaceholder(painter, viewport()->rect(), shown);
  if (showsFocus(*this)) {
    painter.fillRect(0, 0, 2, viewport()->height(), colours().accent);
  }
}

void TableView::keyPressEvent(QKeyEvent* event) {
  const bool enter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
  if (event->matches(QKeySequence::Copy)) {
    copy();
  } else if (enter && selection().size() == 1) {
    Q_EMIT rowOpened(selection().first());
  } else if (event->key() == Qt::Key_Down && selection().isEmpty() && model_.rowCount() > 0) {
    // Qt would pass over the row that the cursor is on.
    selectOnly(std::max(0, currentIndex().row()));
  } else {
    QTableView::keyPressEvent(event);
  }
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->setToolTipsVisible(true);
  menu->addActions(actions());
  menu->addSeparator();
  menu->addAction(tr("&Copy"), QKeySequence::Copy, this, &TableView::copy)
      ->setEnabled(!selection().isEmpty());
  menu->addAction(tr("&Export the Loaded Rows to CSV…"), this, &TableView::exportRows)
      ->setEnabled(model_.rowCount() > 0);
  menu->popup(event->globalPos());
}

void TableView::copy() {
  if (const QList<int> rows = selection(); !rows.isEmpty()) {
    QApplication::clipboard()->setText(delimited(sheetOf(model_, rows, columns_->shown()), '\t'));
  }
}

void TableView::exportRows() {
  QList<int> rows(model_.rowCount());
  std::iota(rows.begin(), rows.end(), 0);
  const auto write = [this, sheet = sheetOf(model_, rows, columns_->shown())](const QString& path) {
    Workers::shared().run(
        this,
        [sheet, path] {
          writeCsv(sheet, path);
          return true;
        },
        [](bool /*written*/) {},
        [this](const Error& error) {
          Prompt::tell(this, tr("The table was not exported"), messageOf(error));
        });
  };
  choosePath(this, tr("Export to CSV"), PathKind::file_to_write, write, tr("CSV files (*.csv)"),
             objectName() + ".csv");
}

}  // namespace daybook::console
