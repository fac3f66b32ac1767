#include "views/definitions/remark_card.h"

#include <QRegularExpression>

#include "models/strings.h"

namespace daybook::console {

RemarkCard::RemarkCard(const std::function<void(const QString&, int)>& chosen) {
  auto* view = new TableView(*sheet_, "definition-check", tr("Check"), nullptr);
  view->makePlainList();
  view->setEmptyText(Icon::none, tr("The files are as they were last applied."));
  card_ = new Card(tr("Changes"), view);
  setLayout(down({card_}));
  setFixedHeight(134);

  const auto choose = [this, chosen](int row) {
    const Remark remark = remarks_.at(static_cast<std::size_t>(row));
    chosen(remark.path, remark.line);
  };
  connect(view, &TableView::rowOpened, this, choose);
  connect(view, &QTableView::clicked, this, [choose](const QModelIndex& at) { choose(at.row()); });
}

void RemarkCard::showChanges(const QString& heading, const QStringList& changes) {
  remarks_.clear();
  for (const QString& change : changes) {
    remarks_.push_back({Cell{change}});
  }
  list(heading);
}

void RemarkCard::showErrors(const Error& error, const Format& format) {
  static const QRegularExpression placed(R"(^(.+?):(\d+)(?::\d+)?: (.*)$)");
  remarks_.clear();
  for (const QString& line : messageOf(error).split('\n')) {
    const QRegularExpressionMatch parts = placed.match(line);
    remarks_.push_back(
        {{parts.hasMatch() ? parts.captured(3) : line, Tone::danger, alarmIcon(Tone::danger)},
         parts.captured(1),
         parts.captured(2).toInt()});
  }
  list(format.counted(std::ssize(remarks_), tr("%1 error"), tr("%1 errors")));
}

QList<int> RemarkCard::faultyLines(const QString& path) const {
  QList<int> lines;
  for (const Remark& remark : remarks_) {
    if (remark.path == path) {
      lines << remark.line;
    }
  }
  return lines;
}

void RemarkCard::list(const QString& heading) {
  Sheet sheet{.headings = {{tr("What"), ColumnKind::prose}, {tr("Where")}}};
  for (const Remark& remark : remarks_) {
    const QString place = tr("%1, line %2").arg(remark.path, QString::number(remark.line));
    sheet.rows.push_back({remark.what, {remark.line > 0 ? place : QString(), Tone::muted}});
  }
  sheet_->show(std::move(sheet));
  card_->title().setText(heading);
}

}  // namespace daybook::console
