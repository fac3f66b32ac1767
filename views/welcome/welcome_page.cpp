#include "views/welcome/welcome_page.h"

#include <QAction>

#include "views/theme/icons.h"
#include "views/theme/lettering.h"
#include "views/widgets/card.h"
#include "views/widgets/controls.h"
#include "views/widgets/table_view.h"

namespace daybook::console {
namespace {

class StartButton : public QAbstractButton {
 public:
  explicit StartButton(QAction* command) : command_(command) {
    setText(command->text().remove('&'));
    setAccessibleDescription(command->statusTip());
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFixedHeight(144);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &QAbstractButton::clicked, command, &QAction::trigger);
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(underMouse() || showsFocus(*this) ? colours().accent : colours().line);
    painter.setBrush(isDown() ? colours().accent_wash : colours().surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), space::radius,
                            space::radius);
    const QRect inner = rect().adjusted(space::wide, space::wide, -space::wide, 0);
    drawIcon(painter, {inner.topLeft(), QSize(24, 24)}, static_cast<Icon>(command_->data().toInt()),
             colours().accent);
    painter.setFont(fontFor(TextStyle::strong));
    painter.setPen(colours().text);
    drawTextLine(painter, {inner.left(), inner.top() + 38, inner.width(), 20}, text());
    painter.setFont(fontFor(TextStyle::body));
    painter.setPen(colours().muted);
    painter.drawText(inner.adjusted(0, 61, 0, 0), Qt::TextWordWrap, command_->statusTip());
  }

 private:
  QAction* command_;
};

}  // namespace

WelcomePage::WelcomePage(Preferences& preferences, Requests requests)
    : preferences_(preferences), cancel_(button(tr("Cancel"), std::move(requests.cancel))) {
  auto* mark = new QLabel;
  mark->setPixmap(applicationIcon().pixmap(QSize(52, 52), devicePixelRatio()));
  QBoxLayout* brand =
      across({mark,
              {down({new Label(tr("Daybook"), TextStyle::figure),
                     new Label(tr("Every transaction posted exactly once, and in plain sight."),
                               TextStyle::body, Tone::muted)},
                    0),
               1}},
             space::wide);
  brand->setContentsMargins(0, 0, 0, space::apart);

  auto* list = new TableView(*recent_, "recent", tr("Recent sites"), nullptr);
  list->makePlainList();
  list->fitRows(6);
  list->setEmptyText(Icon::none, tr("The sites that you open will be listed here."));
  const auto open = [this, open_site = std::move(requests.open)](int row) {
    open_site(recent_->cell(row, 1).text);
  };
  connect(list, &TableView::rowOpened, this, open);
  connect(list, &QTableView::clicked, this, [open](const QModelIndex& at) { open(at.row()); });

  notice_->setObjectName("opening");
  notice_->line().addWidget(cancel_);
  QWidget* column =
      boxed(down({brand, starts_, new Card(tr("Recent sites"), list), notice_, spring}));
  column->setFixedWidth(960);
  setLayout(across({spring, column, spring}));
  layout()->setContentsMargins(0, 96, 0, space::margin);
  listRecent();
}

void WelcomePage::addStart(QAction* command) {
  starts_->addWidget(new StartButton(command), 1);
}

void WelcomePage::remember(const QString& name, const QString& folder) {
  QVariantList sites = preferences_.value("recent").toList();
  sites.removeIf([&](const QVariant& site) { return site.toMap().value("folder") == folder; });
  sites.prepend(QVariantMap{{"name", name}, {"folder", folder}});
  preferences_.set("recent", sites.mid(0, 6));
  listRecent();
}

void WelcomePage::listRecent() {
  Sheet sheet{.headings = {{tr("Site")}, {tr("Place"), ColumnKind::prose}}};
  for (const QVariant& stored : preferences_.value("recent").toList()) {
    const QVariantMap site = stored.toMap();
    sheet.rows.push_back({{site.value("name").toString(), Tone::plain, Icon::journal_check},
                          {site.value("folder").toString(), Tone::muted}});
  }
  recent_->show(std::move(sheet));
}

void WelcomePage::showChoices() {
  notice_->hide();
}

void WelcomePage::showOpening(const QString& text) {
  cancel_->show();
  notice_->say(text, Tone::accent, Icon::hourglass_split);
}

void WelcomePage::showFailure(const QString& why) {
  cancel_->hide();
  const QString reworded = QString(why).replace("make one with init", tr("New Site makes one"));
  notice_->say(tr("The site was not opened: %1").arg(reworded), Tone::danger);
}

}  // namespace daybook::console
