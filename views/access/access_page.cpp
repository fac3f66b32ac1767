#include "views/access/access_page.h"

#include <QApplication>
#include <QClipboard>

#include "engine/protocol/access.h"
#include "models/site/live_query.h"
#include "models/tables/keyed_table.h"
#include "views/access/access_forms.h"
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
                      const QString& summary, void (AccessPage::*run)(),
                      std::function<QString()> obstacle = {});
  void follow();
  void showAddress(const protocol::AddressInfo& address);
  void askForUser();
  void askToChangeUser();
  void askToRemoveUser();
  void askForToken();
  void showToken(const protocol::NewToken& token);
  void askToRevoke();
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
                                 tr("Let a person sign in"), &AccessPage::askForUser);
  QAction* change =
      addCommand("users.change", tr("Change User…"), tr("Change…"),
                 tr("Give another role or password"), &AccessPage::askToChangeUser, needs_user);
  QAction* remove =
      addCommand("users.remove", tr("Remove User…"), tr("Remove…"),
                 tr("End a person's access, at once"), &AccessPage::askToRemoveUser, needs_user);
  QAction* add_token = addCommand("tokens.add", tr("Add &Token…"), tr("Add Token…"),
                                  tr("Let a program call the site"), &AccessPage::askForToken);
  QAction* revoke = addCommand(
      "tokens.revoke", tr("Revoke Token…"), tr("Revoke…"), tr("Make a token useless, at once"),
      &AccessPage::askToRevoke,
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
                                const QString& summary, void (AccessPage::*run)(),
                                std::function<QString()> obstacle) {
  return shell_.addCommand({.id = id,
                            .group = 1,
                            .submenu = tr("Users &and Tokens"),
                            .text = text,
                            .short_text = short_text,
                            .summary = summary,
                            .right = Right::administer,
                            .obstacle = std::move(obstacle),
                            .run = [this, run] { (this->*run)(); }});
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

void AccessPage::askForUser() {
  auto* prompt = new AccessPrompt(&shell_, tr("Add a user"));
  const QLineEdit* name = prompt->addText(tr("Name"));
  const auto role = prompt->addRole(Role::viewer, Role::viewer);
  const QLineEdit* password = prompt->addNewPassword(tr("Password"));
  prompt->addSubmit(tr("Add"), [=, this] {
    prompt->perform(
        site_,
        protocol::AddUser{name->text().trimmed().toStdString(), role(),
                          password->text().toStdString()},
        [this](const UserInfo& user) { shell_.tell(tr("%1 can sign in.").arg(toQt(user.name))); });
  });
  prompt->open();
}

void AccessPage::askToChangeUser() {
  const UserInfo user = *users_.chosen();
  auto* prompt = new AccessPrompt(&shell_, tr("Change %1").arg(toQt(user.name)),
                                  tr("They will have to sign in again."));
  const auto role = prompt->addRole(user.role, Role::viewer);
  const QLineEdit* password =
      prompt->addNewPassword(tr("New password"), tr("Leave empty to keep the present one"));
  prompt->addSubmit(tr("Change"), [=, this] {
    const std::string typed = password->text().toStdString();
    prompt->perform(
        site_,
        protocol::ChangeUser{user.name, role(),
                             typed.empty() ? std::nullopt : std::optional(typed)},
        [this](const UserInfo& now) { shell_.tell(tr("%1 was changed.").arg(toQt(now.name))); });
  });
  prompt->open();
}

void AccessPage::askToRemoveUser() {
  const QString name = toQt(users_.chosen()->name);
  auto* prompt = new Prompt(&shell_, tr("Remove %1?").arg(name),
                            tr("Their sessions end at once. The journal keeps what they did."));
  prompt->addChoice(
      tr("Remove"),
      [this, name] {
        shell_.perform(
            protocol::RemoveUser{name.toStdString()}, tr("Nobody was removed"),
            [this, name](auto /*done*/) { shell_.tell(tr("%1 was removed.").arg(name)); });
      },
      "danger");
  prompt->open();
}

void AccessPage::askForToken() {
  auto* prompt = new AccessPrompt(&shell_, tr("Add a token"),
                                  tr("Name it after its holder, as the journal should call it."));
  const QLineEdit* name = prompt->addText(tr("Name"));
  const auto role = prompt->addRole(Role::sender, Role::sender);
  prompt->addSubmit(tr("Add"), [=, this] {
    prompt->perform(site_, protocol::AddToken{name->text().trimmed().toStdString(), role()},
                    [this](const protocol::NewToken& token) { showToken(token); });
  });
  prompt->open();
}

void AccessPage::showToken(const protocol::NewToken& token) {
  const QString text = toQt(token.token);
  auto* prompt = new Prompt(&shell_, tr("The token of %1").arg(toQt(token.name)),
                            tr("Copy it now. The site keeps only a hash of it, and can never show "
                               "it again."));
  QLabel* shown = fixedWidthText(text);
  shown->setObjectName("new-token");
  prompt->body().addWidget(shown);
  prompt->cancelButton().setText(tr("Close"));
  prompt->addAttempt(
      tr("Copy"),
      [prompt, text] {
        QGuiApplication::clipboard()->setText(text);
        prompt->notice().say(tr("Copied."), Tone::plain, Icon::check_circle);
      },
      "primary");
  prompt->open();
}

void AccessPage::askToRevoke() {
  const QString name = toQt(tokens_.chosen()->name);
  auto* prompt = new Prompt(&shell_, tr("Revoke the token of %1?").arg(name),
                            tr("Its next request is refused. This cannot be undone."));
  prompt->addChoice(
      tr("Revoke"),
      [this, name] {
        shell_.perform(protocol::RevokeToken{name.toStdString()}, tr("Nothing was revoked"),
                       [this, name](auto /*done*/) {
                         shell_.tell(tr("The token of %1 was revoked.").arg(name));
                       });
      },
      "danger");
  prompt->open();
}

}  // namespace

void addAccess(Shell& shell) {
  addSessionCommands(shell);
  shell.addPage(new AccessPage(shell));
}

}  // namespace daybook::console
