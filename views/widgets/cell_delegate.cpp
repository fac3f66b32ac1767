#include "views/widgets/cell_delegate.h"

#include <QAbstractItemView>
#include <QHelpEvent>
#include <QToolTip>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/theme/theme.h"
#include "views/widgets/chart.h"

namespace daybook::console {
namespace {

constexpr int cell_icon = 14;
constexpr int cell_icon_room = cell_icon + space::near;

Digits digitsOf(ColumnKind kind) {
  return kind == ColumnKind::label || kind == ColumnKind::prose ? Digits::proportional
                                                                : Digits::tabular;
}

QFont fontOf(const Cell& cell) {
  return fontFor(cell.strong ? TextStyle::strong : TextStyle::body);
}

// Text that follows a column of numbers would otherwise run into it.
QMargins paddingOf(const TableModel& model, int column) {
  const bool meets_numbers =
      column > 0 && model.heading(column - 1).alignsRight() && !model.heading(column).alignsRight();
  return {meets_numbers ? space::near + space::wide : space::near, 0, space::near, 0};
}

int paddingWidth(const TableModel& model, int column) {
  return paddingOf(model, column).left() + paddingOf(model, column).right();
}

Qt::Alignment sideOf(const Heading& heading) {
  return heading.alignsRight() ? Qt::AlignRight : Qt::AlignLeft;
}

}  // namespace

void HeadingRow::paintSection(QPainter* painter, const QRect& area, int column) const {
  painter->fillRect(area.left(), area.bottom(), area.width(), 1, colours().line);
  painter->setFont(fontFor(TextStyle::heading));
  painter->setPen(colours().muted);
  const Heading& heading = model_.heading(column);
  drawTextLine(*painter, area - paddingOf(model_, column), heading.title, sideOf(heading));
}

int CellDelegate::widthOfHeading(int column) const {
  return paddingWidth(model_, column) +
         textWidth(fontFor(TextStyle::heading), model_.heading(column).title);
}

int CellDelegate::widthOf(int row, int column) const {
  const ColumnKind kind = model_.heading(column).kind;
  if (kind == ColumnKind::trend) {
    return paddingWidth(model_, column) + 96;
  }
  const Cell cell = model_.cell(row, column);
  return paddingWidth(model_, column) + (cell.icon == Icon::none ? 0 : cell_icon_room) +
         textWidth(fontOf(cell), cell.text, digitsOf(kind));
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
  const Cell cell = model_.cell(index.row(), index.column());
  const ColumnKind kind = model_.heading(index.column()).kind;
  const QRect& all = option.rect;
  const auto* view = qobject_cast<const QAbstractItemView*>(option.widget);
  // The scroll bar tells of more rows better than a line of half letters does.
  if (view != nullptr && all.top() > 0 &&
      all.bottom() - space::tight > view->viewport()->height()) {
    return;
  }
  painter->save();
  if (option.state.testFlag(QStyle::State_Selected)) {
    painter->fillRect(all, colours().accent_wash);
  } else if (ruled_ && index.row() + 1 < model_.rowCount()) {
    painter->fillRect(all.left(), all.bottom(), all.width(), 1, colours().hairline);
  }
  if (view != nullptr && showsFocus(*view) && view->currentIndex().row() == index.row() &&
      all.left() <= 0) {
    painter->fillRect(0, all.top(), 2, all.height(), colours().accent);
  }

  const QColor ink = colours().ink(cell.tone);
  QRect area = all - paddingOf(model_, index.column());
  if (kind == ColumnKind::trend) {
    drawSparkline(*painter, area.adjusted(0, space::near, 0, -space::near), cell.trend, ink);
  } else {
    if (cell.icon != Icon::none) {
      const int top = area.top() + (area.height() - cell_icon) / 2;
      drawIcon(*painter, {area.left(), top, cell_icon, cell_icon}, cell.icon, ink);
      area.setLeft(area.left() + cell_icon_room);
    }
    painter->setFont(fontOf(cell));
    painter->setPen(ink);
    drawTextLine(*painter, area, cell.text, sideOf(model_.heading(index.column())), digitsOf(kind));
  }
  painter->restore();
}

bool CellDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                             const QStyleOptionViewItem& option, const QModelIndex& index) {
  if (event->type() != QEvent::ToolTip || !index.isValid()) {
    return false;
  }
  const Cell cell = model_.cell(index.row(), index.column());
  const bool cut = widthOf(index.row(), index.column()) > option.rect.width();
  const QString tip = cell.detail.isEmpty() && cut ? cell.text : cell.detail;
  QToolTip::showText(event->globalPos(), plainToolTip(tip), view->viewport(), option.rect);
  return true;
}

}  // namespace daybook::console
