#include "views/widgets/column_layout.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "views/theme/lettering.h"

namespace daybook::console {

ColumnLayout::ColumnLayout(QTableView& view, const TableModel& model, const CellDelegate& delegate,
                           Preferences* preferences, QString key)
    : QObject(&view),
      view_(view),
      model_(model),
      delegate_(delegate),
      preferences_(preferences),
      key_(std::move(key)) {
  soon_.setSingleShot(true);
  connect(&soon_, &QTimer::timeout, this, &ColumnLayout::fit);
  const auto fit_soon = [this] { soon_.start(); };
  connect(&model, &TableModel::dataChanged, this, fit_soon);
  connect(&model, &TableModel::rowsInserted, this, fit_soon);
  connect(view.verticalScrollBar(), &QScrollBar::valueChanged, this, fit_soon);
  connect(&model, &TableModel::modelReset, this, [this] {
    restore();
    fit();
  });

  QHeaderView* header = view.horizontalHeader();
  header->setSectionsMovable(true);
  header->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(header, &QWidget::customContextMenuRequested, this, &ColumnLayout::offerColumns);
  connect(header, &QHeaderView::sectionMoved, this, &ColumnLayout::remember);
  connect(header, &QHeaderView::sectionResized, this, [this](int column, int before, int width) {
    if (!arranging_ && before > 0 && width > 0 && QGuiApplication::mouseButtons() != Qt::NoButton) {
      chosen_widths_.insert(model_.heading(column).title, width);
      remember();
    }
  });
  restore();
}

QList<int> ColumnLayout::shown() const {
  QList<int> columns;
  for (int place = 0; place < model_.columnCount(); ++place) {
    if (const int column = view_.horizontalHeader()->logicalIndex(place);
        !view_.isColumnHidden(column)) {
      columns << column;
    }
  }
  return columns;
}

void ColumnLayout::restore() {
  const QScopedValueRollback quiet(arranging_, true);
  const QVariantMap stored =
      preferences_ != nullptr ? preferences_->value(key_).toMap() : QVariantMap();
  chosen_widths_ = stored.value("widths").toMap();
  const QStringList order = stored.value("order").toStringList();
  const QStringList hidden = stored.value("hidden").toStringList();
  QList<int> columns(model_.columnCount());
  std::iota(columns.begin(), columns.end(), 0);
  // A column that is newer than the stored order goes last.
  std::ranges::stable_sort(columns, {}, [&](int column) {
    return static_cast<std::size_t>(order.indexOf(model_.heading(column).title));
  });
  QHeaderView* header = view_.horizontalHeader();
  for (int place = 0; place < columns.size(); ++place) {
    header->moveSection(header->visualIndex(columns[place]), place);
    view_.setColumnHidden(columns[place], hidden.contains(model_.heading(columns[place]).title));
  }
  needed_.fill(0, model_.columnCount());
}

void ColumnLayout::remember() {
  if (arranging_ || preferences_ == nullptr) {
    return;
  }
  QStringList order;
  QStringList hidden;
  for (int place = 0; place < model_.columnCount(); ++place) {
    const int column = view_.horizontalHeader()->logicalIndex(place);
    order << model_.heading(column).title;
    if (view_.isColumnHidden(column)) {
      hidden << order.last();
    }
  }
  preferences_->set(key_,
                    QVariantMap{{"order", order}, {"hidden", hidden}, {"widths", chosen_widths_}});
}

void ColumnLayout::measure() {
  constexpr int widest_label = 220;
  const int first = std::max(0, view_.rowAt(0));
  const int fitting = view_.viewport()->height() / view_.verticalHeader()->defaultSectionSize();
  const int end = std::min(model_.rowCount(), first + fitting + 2);
  for (const int column : shown()) {
    const Heading& heading = model_.heading(column);
    int width = delegate_.widthOfHeading(column);
    for (int row = first; row < end; ++row) {
      width = std::max(width, delegate_.widthOf(row, column));
    }
    width = heading.kind == ColumnKind::label ? std::min(width, widest_label) : width;
    needed_[column] = std::max(needed_[column], width);
  }
}

// Prose gives up what is lacking, the widest first. Spare room airs all columns, then goes to
// prose.
void ColumnLayout::share(QList<int>& widths, int room) const {
  constexpr int narrowest_prose = 72;
  constexpr int most_air = 28;
  QList<int> free;
  QList<int> prose;
  for (const int column : shown()) {
    room -= widths[column];
    if (!chosen_widths_.contains(model_.heading(column).title)) {
      free << column;
      if (model_.heading(column).kind == ColumnKind::prose) {
        prose << column;
      }
    }
  }
  for (; room < 0 && !prose.isEmpty(); ++room) {
    int& widest = widths[*std::ranges::max_element(prose, {}, [&](int at) { return widths[at]; })];
    if (widest <= narrowest_prose) {
      return;
    }
    --widest;
  }
  const auto spread = [&](const QList<int>& columns, int most_each) {
    auto left = static_cast<int>(columns.size());
    for (const int column : columns) {
      const int extra = std::clamp(room / left--, 0, most_each);
      widths[column] += extra;
      room -= extra;
    }
  };
  spread(free, most_air);
  spread(prose.isEmpty() ? free : prose, std::max(room, 0));
}

void ColumnLayout::fit() {
  if (!view_.isVisible() || arranging_ || needed_.size() != model_.columnCount()) {
    return;
  }
  const QScopedValueRollback quiet(arranging_, true);
  measure();
  QList<int> widths = needed_;
  for (const int column : shown()) {
    widths[column] = chosen_widths_.value(model_.heading(column).title, widths[column]).toInt();
  }
  share(widths, view_.viewport()->width());
  for (const int column : shown()) {
    view_.setColumnWidth(column, widths[column]);
  }
}

void ColumnLayout::offerColumns(const QPoint& at) {
  auto* menu = new QMenu(&view_);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (int column = 0; column < model_.columnCount(); ++column) {
    QAction* toggle =
        menu->addAction(plainCaption(model_.heading(column).title), this, [this, column](bool on) {
          view_.setColumnHidden(column, !on);
          remember();
          fit();
        });
    toggle->setCheckable(true);
    toggle->setChecked(!view_.isColumnHidden(column));
    toggle->setEnabled(shown() != QList{column});
  }
  menu->addSeparator();
  menu->addAction(tr("Reset Columns"), this, [this] {
    if (preferences_ != nullptr) {
      preferences_->set(key_, QVariantMap());
    }
    restore();
    fit();
  });
  menu->popup(view_.horizontalHeader()->mapToGlobal(at));
}

}  // namespace daybook::console
