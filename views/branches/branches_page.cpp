#include "views/branches/branches_page.h"

#include "engine/protocol/days.h"
#include "models/branches/link_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"
#include "views/branches/branches_card.h"
#include "views/widgets/card.h"
#include "views/widgets/placeholder.h"
#include "views/widgets/prompt.h"

namespace daybook::console {
namespace {

using protocol::LinkStatus;

class BranchesPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(BranchesPage)

 public:
  explicit BranchesPage(Shell& shell)
      : Page(PageId::branches, tr("Branches"), Icon::diagram_3),
        shell_(shell),
        peers_(LinkTables::peers(shell.site(), this)),
        view_(shell.newTable(*peers_, "links", tr("Links"))),
        differences_(LinkTables::differences(this)) {
    view_->fitRows(6);
    auto* stages = LinkTables::stages(shell.site(), this);
    TableView* stage_view = shell.newTable(*stages, "link-stages", tr("Stages"));
    stage_view->fitRows(4);
    addCommands();
    setContent(
        down({new Card(down({view_})),
              new Card(tr("Stages"), stage_view),
              {sideBySide({{makeDays(), 5}, {makeDifferences(), 4}}), 1}}),
        new Placeholder(
            Icon::diagram_3, tr("This site has no links"),
            tr("A link joins it to a head office or a branch. “daybookctl link add” makes one.")));
    setFocusProxy(view_);

    auto* query = new LiveQuery(shell.site(), this, LiveQuery::Repeat::always);
    connect(query, &LiveQuery::failed, peers_, &TableModel::fail);
    query->followCall(protocol::ListLinks{}, [this, stages](const std::vector<LinkStatus>& links) {
      peers_->update(links);
      stages->update(links);
      setVacant(links.empty());
      selectWanted();
      showSelected();
    });
    connect(&shell.site(), &LiveSite::ticked, peers_, &TableModel::tick);
    connect(view_, &TableView::selectionMoved, this, &BranchesPage::showSelected);
  }

  void reveal(const QStringList& subject) override {
    wanted_ = subject.first();
    selectWanted();
  }

 private:
  const LinkStatus* selected() const { return soleRow(*view_, *peers_); }

  void selectWanted() {
    if (const int row = peers_->find(wanted_); row >= 0) {
      wanted_.clear();
      view_->selectOnly(row);
    } else if (view_->selection().isEmpty() && peers_->rowCount() > 0) {
      view_->selectOnly(0);
    }
  }

  void showSelected() {
    const LinkStatus* link = selected();
    shell_.refreshCommands();
    if (link == nullptr) {
      return;
    }
    differences_card_->note().setText(link->comparing ? tr("waiting for %1").arg(toQt(link->name))
                                                      : toQt(link->name));
    if (std::exchange(compared_, link->name) != link->name) {
      differences_->reload();
      differences_query_->fill(differences_, protocol::ListDifferences{link->name});
    }
  }

  Card* makeDays() {
    auto* days = LinkTables::days(shell_.site(), this);
    TableView* view = shell_.newTable(*days, "branch-days", tr("Branches' totals"));
    view->setEmptyText(Icon::receipt, tr("This site has no branches"));
    auto* card = new Card(tr("Branches' totals"), view);
    auto* query = new LiveQuery(shell_.site(), view);
    connect(query, &LiveQuery::failed, days, &TableModel::fail);
    query->follow(
        [](Client& client) {
          const Date date = client.call(protocol::ShowDay{.next_to_end = true}).date;
          return std::pair(date, client.call(protocol::ListBranchDays{date}));
        },
        [this, days, card](const std::pair<Date, std::vector<protocol::BranchDay>>& answer) {
          card->note().setText(shell_.site().format().day(answer.first));
          days->update(answer.second);
        });
    return card;
  }

  Card* makeDifferences() {
    TableView* view = shell_.newTable(*differences_, "link-differences", tr("Differences"));
    view->setEmptyText(Icon::check_circle, tr("No differences are known"),
                       tr("Compare asks the other site for its master records."));
    differences_->update({});
    differences_query_ = new LiveQuery(shell_.site(), view);

    differences_card_ = new Card(tr("Differences"), view, {buttonFor(resend_)});
    return differences_card_;
  }

  // A command on the selected link.
  QAction* add(Command command, void (BranchesPage::*act)(const LinkStatus&)) {
    command.menu = Menu::polling;
    command.obstacle = [this, own = command.obstacle] {
      if (selected() == nullptr) {
        return tr("Select a link on the Branches page");
      }
      return own ? own() : QString();
    };
    command.run = [this, act] {
      if (const LinkStatus* link = selected()) {
        (this->*act)(*link);
      }
    };
    QAction* action = shell_.addCommand(std::move(command));
    view_->addAction(action);
    return action;
  }

  void addCommands() {
    using protocol::Right;
    addTool(buttonFor(add({.id = "polling.poll",
                           .text = tr("&Poll Now"),
                           .short_text = tr("Poll"),
                           .icon = Icon::arrow_repeat,
                           .summary = tr("Exchange with the selected site at once"),
                           .right = Right::operate},
                          &BranchesPage::poll)));
    addTool(buttonFor(add({.id = "polling.compare",
                           .group = 1,
                           .text = tr("&Compare Master Files"),
                           .short_text = tr("Compare"),
                           .summary = tr("List the records in which the two sites differ"),
                           .right = Right::operate},
                          &BranchesPage::compare)));
    resend_ = add({.id = "polling.resend",
                   .group = 1,
                   .text = tr("Re&send Differences…"),
                   .short_text = tr("Resend…"),
                   .summary = tr("Send this site's version of each record that differs"),
                   .right = Right::support,
                   .obstacle =
                       [this] {
                         return differences_->rowCount() == 0 ? tr("No differences are known")
                                                              : QString();
                       }},
                  &BranchesPage::askToResend);
    addTool(buttonFor(add({.id = "polling.load",
                           .group = 1,
                           .text = tr("&Load Master Files…"),
                           .short_text = tr("Load…"),
                           .summary = tr("Send all of this site's master records"),
                           .right = Right::support},
                          &BranchesPage::askToLoad)));
    addTool(buttonFor(add({.id = "polling.recover",
                           .group = 2,
                           .text = tr("&Recover Link"),
                           .short_text = tr("Recover"),
                           .summary = tr("After a restore, take back what was sent and lost"),
                           .right = Right::support},
                          &BranchesPage::recover)));
  }

  void poll(const LinkStatus& link) {
    shell_.perform(protocol::Poll{link.name}, tr("%1 was not polled").arg(toQt(link.name)),
                   [this](const std::vector<LinkStatus>& links) {
                     const LinkStatus& polled = links.at(0);
                     polled.fault ? shell_.tell(toQt(*polled.fault), Tone::warning)
                                  : shell_.tell(outcomeOfPoll(polled));
                   });
  }

  // A folder or a broker takes a packet whether or not the other site is there.
  QString outcomeOfPoll(const LinkStatus& link) const {
    const QString name = toQt(link.name);
    if (link.carrier == "dials in") {
      return tr("%1 dials in, and gets all news when it does.").arg(name);
    }
    if (link.carrier == "url") {
      return tr("Exchanged with %1.").arg(name);
    }
    if (!link.heard_at) {
      return tr("Polled %1. It has not been heard yet.").arg(name);
    }
    const Instant now = std::max(shell_.site().status().now, *link.heard_at);
    return tr("Polled %1. It was last heard %2 ago.").arg(name, Format::age(now - *link.heard_at));
  }

  void compare(const LinkStatus& link) {
    shell_.perform(protocol::CompareLink{link.name}, tr("Nothing was compared"),
                   [](protocol::Done /*done*/) {});
  }

  void recover(const LinkStatus& link) {
    shell_.perform(protocol::RecoverLink{link.name}, tr("The link was not recovered"),
                   [this](protocol::Done /*done*/) {
                     shell_.tell(tr("What was lost comes back with the next exchanges."));
                   });
  }

  void askToLoad(const LinkStatus& link) {
    askToSend({link.name}, tr("Every master record that passes the send filter goes to %1."));
  }

  void askToResend(const LinkStatus& link) {
    askToSend({link.name, true}, tr("This site's version of each record that differs goes to %1."));
  }

  void askToSend(const protocol::LoadLink& request, const QString& what) {
    auto* prompt =
        new Prompt(&shell_, tr("Send master records to %1?").arg(toQt(request.name)),
                   what.arg(toQt(request.name)) + ' ' +
                       tr("A branch takes them in place of its own; a parent judges each."));
    prompt->addChoice(tr("Send"), [this, request] {
      shell_.perform(
          request, tr("Not all records were sent"), [this](const protocol::Loaded& loaded) {
            shell_.tell(shell_.site().format().counted(loaded.records,
                                                       tr("%1 record is on its way."),
                                                       tr("%1 records are on their way.")));
          });
    });
    prompt->open();
  }

  Shell& shell_;
  KeyedTable<LinkStatus>* peers_;
  TableView* view_;
  KeyedTable<protocol::Difference>* differences_;
  LiveQuery* differences_query_ = nullptr;
  Card* differences_card_ = nullptr;
  QAction* resend_ = nullptr;
  std::string compared_;
  QString wanted_;
};

}  // namespace

void addBranches(Shell& shell, OverviewPage& overview) {
  overview.addCard(newBranchesCard(shell, overview));
  shell.addPage(new BranchesPage(shell));
}

}  // namespace daybook::console
