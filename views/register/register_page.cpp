#include "views/register/register_page.h"

#include <QScrollBar>

#include "models/register/register_table.h"
#include "models/strings.h"
#include "views/register/register_filter.h"
#include "views/register/transaction_pane.h"
#include "views/register/transaction_search.h"
#include "views/widgets/card.h"

namespace daybook::console {
namespace {

class RegisterPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(RegisterPage)

 public:
  explicit RegisterPage(Shell& shell)
      : Page(PageId::register_, tr("Register"), Icon::journal_text),
        table_(new RegisterTable(shell.site(), {}, this)),
        view_(shell.newTable(*table_, "register", tr("Posted transactions"))),
        filter_(new RegisterFilter(shell.site(), [this] { applyFilter(); })),
        pane_(new TransactionPane(shell)),
        newest_(button(tr("Show Newest"), [this] { applyFilter(); })) {
    subtitle().setObjectName("register-state");
    addTool(newest_);
    setFocusProxy(view_);
    auto* list = new Card(down({view_}));
    auto* detail = new Card(down({pane_}));
    setLayout(down({filter_, {sideBySide({{list, 5}, {detail, 4}}), 1}}));

    connect(view_, &TableView::selectionMoved, this, &RegisterPage::showSelected);
    connect(view_->verticalScrollBar(), &QScrollBar::valueChanged, this, &RegisterPage::readOn,
            Qt::QueuedConnection);
    connect(table_, &RegisterTable::windowChanged, this, &RegisterPage::readOn,
            Qt::QueuedConnection);
    keepPlaceWhilePaging();
    applyFilter();
  }

  void reveal(const QStringList& subject) override {
    view_->clearSelection();
    pane_->showTransaction(
        {subject.at(0).toStdString(), subject.at(1).toStdString(), subject.at(2).toStdString()});
  }

  void focusSearch() { filter_->focusSearch(); }

 protected:
  void showEvent(QShowEvent* /*event*/) override { readOn(); }
  void hideEvent(QHideEvent* /*event*/) override { table_->setFollowing(false); }

 private:
  void applyFilter() {
    if (filter_->narrows()) {
      view_->setEmptyText(Icon::search, tr("No posted transaction matches"),
                          tr("Ctrl+K also finds those that are waiting, stuck or discarded."));
    } else {
      view_->setEmptyText(Icon::receipt, tr("Nothing has been posted yet"),
                          tr("Transactions ▸ Submit File posts a CSV or JSON file."));
    }
    table_->setFilter(filter_->request());
  }

  void showSelected() {
    if (const QList<int> rows = view_->selection(); rows.size() == 1) {
      const protocol::RegisterRow& row = table_->at(rows.first());
      pane_->showTransaction({row.type, row.key, row.origin});
    }
    readOn();
  }

  // New postings come in only while the reader is at the top and has picked nothing.
  void readOn() {
    constexpr int rows_ahead = 40;
    const QScrollBar* bar = view_->verticalScrollBar();
    const bool at_rest = bar->value() == 0 && view_->selection().isEmpty();
    table_->setFollowing(isVisible() && at_rest);
    if (isVisible() && table_->state() != TableModel::State::failed) {
      if (table_->hasNewer() && bar->value() < rows_ahead) {
        table_->fetchNewer();
      } else if (bar->value() + bar->pageStep() + rows_ahead > table_->rowCount()) {
        table_->fetchOlder();
      }
    }
    const bool paused = !table_->live() && table_->rowCount() > 0;
    subtitle().setText(paused ? tr("Held still while you read") : tr("Newest first, as they post"));
    newest_->setVisible(!at_rest || table_->hasNewer());
  }

  // Rows that come or go above the first visible one must not move what is being read.
  void keepPlaceWhilePaging() {
    QScrollBar* bar = view_->verticalScrollBar();
    const auto shift = [this, bar](int rows) {
      const int wanted = bar->value() + rows;
      view_->doItemsLayout();
      bar->setValue(wanted);
    };
    connect(table_, &TableModel::rowsInserted, this,
            [this, shift](const QModelIndex& /*parent*/, int first, int last) {
              if (first == 0 && last + 1 < table_->rowCount() && !table_->following()) {
                shift(last + 1);
              }
            });
    connect(table_, &TableModel::rowsAboutToBeRemoved, this,
            [bar](const QModelIndex& /*parent*/, int first, int last) {
              if (first == 0) {
                bar->setValue(bar->value() - last - 1);
              }
            });
  }

  RegisterTable* table_;
  TableView* view_;
  RegisterFilter* filter_;
  TransactionPane* pane_;
  QPushButton* newest_;
};

}  // namespace

void addRegister(Shell& shell) {
  auto* page = new RegisterPage(shell);
  shell.addPage(page);
  addTransactionSearches(shell);
  shell.addCommand(
      {.id = "register.search",
       .menu = Menu::transactions,
       .group = 1,
       .text = RegisterPage::tr("Search the Re&gister"),
       .icon = Icon::search,
       .shortcut = QKeySequence::Find,
       .summary = RegisterPage::tr("Find posted transactions by their key or any value"),
       .run = [&shell, page] {
         shell.go({PageId::register_});
         page->focusSearch();
       }});
}

}  // namespace daybook::console
