#include "views/access/access_pane.h"

#include <QApplication>
#include <QClipboard>

#include "engine/protocol/access.h"
#include "models/keyed_table.h"
#include "models/live_query.h"
#include "views/access/access_forms.h"
#include "views/access/session_commands.h"
#include "views/widgets/card.h"

namespace daybook::console {
namespace {

using protocol::Right;
using protocol::TokenInfo;
using protocol::UserInfo;

class AccessPane : public QWidget {
  Q_DECLARE_TR_FUNCTIONS(AccessPane)

 public:
  explicit AccessPane(Shell& shell);

 private:
  template <class Row>
  struct List {
    KeyedTable<Row>* table;
    TableView* view;
    LiveQuery* query;

    std::optional<Row> chosen() const {
      const QList<int> rows = view->isVisible() ? view->selection() : QList<int>();
      return rows.size() == 1 && !table->gone(rows.front()) ? std::optional(table->at(rows.front()))
                                                            : std::nullopt;
    }
  };

  template <class Row>
  List<Row> newList(const QString& key, const QString& name, Column<Row> last);
  QAction* addCommand(const QString& id, const QString& text, const QString& short_text,
                      const QString& summary, void (AccessPane::*run)(),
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
AccessPane::List<Row> AccessPane::newList(const QString& key, const QString& name,
                                          Column<Row> last) {
  auto* table = new KeyedTable<Row>(
      [](const Row& row) { return toQt(row.name); },
      {{tr("Name"), ColumnKind::prose, [](const Row& row) { return Cell{toQt(row.name)}; }},
       {tr("Role"), ColumnKind::label, [](const Row& row) { return Cell{toQt(nameOf(row.role))}; }},
       std::move(last)},
      this);
  TableView* view = shell_.newTable(*table, key, name);
  auto* query = new LiveQuery(site_, view);
  connect(query, &LiveQuery::failed, table, &TableModel::fail);
  return {table, view, query};
}

AccessPane::AccessPane(Shell& shell)
    : shell_(shell),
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
  const auto needs_user = [this] { return users_.chosen() ? QString() : tr("Select one user"); };
  QAction* add_user = addCommand("users.add", tr("Add Use&r…"), tr("Add User…"),
                                 tr("Let a person sign in"), &AccessPane::askForUser);
  QAction* change =
      addCommand("users.change", tr("Change User…"), tr("Change…"),
                 tr("Give another role or password"), &AccessPane::askToChangeUser, needs_user);
  QAction* remove =
      addCommand("users.remove", tr("Remove User…"), tr("Remove…"),
                 tr("End a person's access, at once"), &AccessPane::askToRemoveUser, needs_user);
  QAction* add_token = addCommand("tokens.add", tr("Add &Token…"), tr("Add Token…"),
                                  tr("Let a program call the site"), &AccessPane::askForToken);
  QAction* revoke =
      addCommand("tokens.revoke", tr("Revoke Token…"), tr("Revoke…"),
                 tr("Make a token useless, at once"), &AccessPane::askToRevoke,
                 [this] { return tokens_.chosen() ? QString() : tr("Select one token"); });
  users_.view->addActions({change, remove});
  tokens_.view->addAction(revoke);
  connect(users_.view, &TableView::rowOpened, change, &QAction::trigger);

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
  connect(&site_, &LiveSite::descriptionChanged, this, &AccessPane::follow);
  follow();
}

QAction* AccessPane::addCommand(const QString& id, const QString& text, const QString& short_text,
                                const QString& summary, void (AccessPane::*run)(),
                                std::function<QString()> obstacle) {
  return shell_.addCommand({.id = id,
                            .group = 2,
                            .text = text,
                            .short_text = short_text,
                            .summary = summary,
                            .right = Right::administer,
                            .obstacle = std::move(obstacle),
                            .run = [this, run] { (this->*run)(); }});
}

void AccessPane::follow() {
  const auto keep = [this](auto& list, auto operation, Icon icon, const QString& headline,
                           const QString& hint) {
    if (site_.info().caller.has(Right::administer)) {
      list.view->setEmptyText(icon, headline, hint);
      list.query->followCall(operation,
                             [&list](auto rows) { list.table->update(std::move(rows)); });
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

void AccessPane::showAddress(const protocol::AddressInfo& address) {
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

void AccessPane::askForUser() {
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

void AccessPane::askToChangeUser() {
  const UserInfo user = users_.chosen().value();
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

void AccessPane::askToRemoveUser() {
  const QString name = toQt(users_.chosen().value().name);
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

void AccessPane::askForToken() {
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

void AccessPane::showToken(const protocol::NewToken& token) {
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

void AccessPane::askToRevoke() {
  const QString name = toQt(tokens_.chosen().value().name);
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

QWidget* newAccessPane(Shell& shell) {
  return new AccessPane(shell);
}

void addAccess(Shell& shell) {
  addSessionCommands(shell);
  auto* page = new Page(PageId::access, AccessPane::tr("Access"), Icon::key);
  page->subtitle().setText(AccessPane::tr("Who may use this site"));
  page->setLayout(down({newAccessPane(shell)}));
  shell.addPage(page);
}

}  // namespace daybook::console
