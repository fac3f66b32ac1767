#include "views/access/access_page.h"

#include "engine/protocol/access.h"
#include "models/site/live_query.h"
#include "models/tables/keyed_table.h"
#include "views/access/access_forms.h"
#include "views/access/holder_prompts.h"
#include "views/access/session_commands.h"
#include "views/widgets/card.h"

namespace daybook::console {
namespace {

using protocol::Right;
using protocol::TokenInfo;
using protocol::UserInfo;

class AccessPage : public Page {
  Q_DECLARE_TR_FUNCTIONS(AccessPage)

 public:
  explicit AccessPage(Shell& shell);

 private:
  template <class Row>
  struct List {
    KeyedTable<Row>* table;
    TableView* view;
    LiveQuery* query;

    const Row* chosen() const { return soleRow(*view, *table); }
  };

  template <class Row>
  List<Row> newList(const QString& key, const QString& name, Column<Row> last);
  QAction* addCommand(const QString& id, const QString& text, const QString& short_text,
                      const QString& summary, std::function<void()> run,
                      std::function<QString()> obstacle = {});
  void follow();
  void showAddress(const protocol::AddressInfo& address);
  Cell moment(Instant at) const { return momentCell(site_.format(), at, site_.status().now); }

  Shell& shell_;
  LiveSite& site_;
  List<UserInfo> users_;
  List<TokenInfo> tokens_;
  Label* url_ = new Label({}, TextStyle::title);
  Label* reach_ = new Label({}, TextStyle::body, Tone::muted);
  QLabel* fingerprint_ = fixedWidthText({});
  QWidget* certificate_ =
      boxed(down({new Label(tr("Fingerprint"), TextStyle::caption, Tone::muted), fingerprint_}, 2));
};

template <class Row>
AccessPage::List<Row> AccessPage::newList(const QString& key, const QString& name,
                                          Column<Row> last) {
  auto* table = new KeyedTable<Row>(
      [](const Row& row) { return toQt(row.name); },
      {{tr("Name"), ColumnKind::prose, [](const Row& row) { return Cell{toQt(row.name)}; }},
       {tr("Role"), ColumnKind::label, [](const Row& row) { return Cell{toQt(nameOf(row.role))}; }},
       std::move(last)},
      this);
  TableView* view = shell_.newTable(*table, key, name);
  return {table, view, new LiveQuery(site_, view)};
}

AccessPage::AccessPage(Shell& shell)
    : Page(PageId::access, tr("Access"), Icon::key),
      shell_(shell),
      site_(shell.site()),
      users_(newList<UserInfo>(
          "users", tr("Users"),
          {tr("Last signed in"), ColumnKind::digits,
           [this](const UserInfo& user) {
             return user.signed_in_at ? moment(*user.signed_in_at) : Cell{tr("never"), Tone::muted};
           }})),
      tokens_(newList<TokenInfo>("tokens", tr("Tokens"),
                                 {tr("Added"), ColumnKind::digits, [this](const TokenInfo& token) {
                                    return moment(token.added_at);
                                  }})) {
  const auto needs_user = [this] {
    return users_.chosen() != nullptr ? QString() : tr("Select one user");
  };
  QAction* add_user = addCommand("users.add", tr("Add Use&r…"), tr("Add User…"),
                                 tr("Let a person sign in"), [this] { askForUser(shell_); });
  QAction* change = addCommand(
      "users.change", tr("Change User…"), tr("Change…"), tr("Give another role or password"),
      [this] { askToChangeUser(shell_, *users_.chosen()); }, needs_user);
  QAction* remove = addCommand(
      "users.remove", tr("Remove User…"), tr("Remove…"), tr("End a person's access, at once"),
      [this] { askToRemoveUser(shell_, *users_.chosen()); }, needs_user);
  QAction* add_token =
      addCommand("tokens.add", tr("Add &Token…"), tr("Add Token…"),
                 tr("Let a program call the site"), [this] { askForToken(shell_); });
  QAction* revoke = addCommand(
      "tokens.revoke", tr("Revoke Token…"), tr("Revoke…"), tr("Make a token useless, at once"),
      [this] { askToRevoke(shell_, *tokens_.chosen()); },
      [this] { return tokens_.chosen() != nullptr ? QString() : tr("Select one token"); });
  users_.view->addActions({change, remove});
  tokens_.view->addAction(revoke);
  connect(users_.view, &TableView::rowOpened, change, &QAction::trigger);

  subtitle().setText(tr("Who may use this site"));
  setFocusProxy(users_.view);
  url_->setObjectName("site-url");
  certificate_->hide();
  QBoxLayout* address = across(
      {{down({new Label(tr("Address"), TextStyle::caption, Tone::muted), url_, reach_}, 2), 1},
       certificate_},
      space::wide);
  auto* network = new Card(address);
  address->setContentsMargins(space::wide, space::apart, space::wide, space::apart);
  setLayout(down(
      {network,
       {across(
            {{new Card(tr("Users"), users_.view,
                       {buttonFor(remove), buttonFor(change), buttonFor(add_user)}),
              1},
             {new Card(tr("Tokens"), tokens_.view, {buttonFor(revoke), buttonFor(add_token)}), 1}},
            space::apart),
        1}}));
  (new LiveQuery(site_, network))->followCall(protocol::GetAddress{}, [this](const auto& answer) {
    showAddress(answer);
  });
  connect(&site_, &LiveSite::descriptionChanged, this, &AccessPage::follow);
  follow();
}

QAction* AccessPage::addCommand(const QString& id, const QString& text, const QString& short_text,
                                const QString& summary, std::function<void()> run,
                                std::function<QString()> obstacle) {
  return shell_.addCommand({.id = id,
                            .group = 1,
                            .submenu = tr("Users &and Tokens"),
                            .text = text,
                            .short_text = short_text,
                            .summary = summary,
                            .right = Right::administer,
                            .obstacle = std::move(obstacle),
                            .run = std::move(run)});
}

void AccessPage::follow() {
  const auto keep = [this](auto& list, auto operation, Icon icon, const QString& headline,
                           const QString& hint) {
    if (site_.info().caller.has(Right::administer)) {
      list.view->setEmptyText(icon, headline, hint);
      list.query->fill(list.table, operation);
      return;
    }
    list.query->stop();
    list.table->reload();
    list.table->update({});
    list.view->setEmptyText(icon, tr("This needs the admin role"),
                            tr("Sign in as an admin, from the Site menu."));
  };
  keep(users_, protocol::ListUsers{}, Icon::person, tr("There are no users"),
       tr("A user signs in with a password, here or from another desk."));
  keep(tokens_, protocol::ListTokens{}, Icon::key, tr("There are no tokens"),
       tr("Give each till and each program a token of its own."));
}

void AccessPage::showAddress(const protocol::AddressInfo& address) {
  url_->setText(address.url ? toQt(*address.url) : tr("Not on the network"));
  if (!address.url) {
    reach_->setText(tr("For tills and other desks, set “listen” under [api] in site.toml."));
  } else if (!address.fingerprint) {
    reach_->setText(tr("Only programs on this machine can reach it."));
  } else {
    reach_->setText(
        address.ca_file
            ? tr("Encrypted with the site's own certificate, %1.").arg(toQt(*address.ca_file))
            : tr("Encrypted with your certificate."));
  }
  certificate_->setVisible(address.fingerprint.has_value());
  fingerprint_->setText(address.fingerprint ? fingerprintLines(*address.fingerprint) : QString());
}

}  // namespace

void addAccess(Shell& shell) {
  addSessionCommands(shell);
  shell.addPage(new AccessPage(shell));
}

}  // namespace daybook::console
