#include "views/access/holder_prompts.h"

#include <QApplication>
#include <QClipboard>

#include "views/access/access_forms.h"

namespace daybook::console {
namespace {

void showToken(Shell& shell, const protocol::NewToken& token) {
  const QString text = toQt(token.token);
  auto* prompt =
      new Prompt(&shell, Prompt::tr("The token of %1").arg(toQt(token.name)),
                 Prompt::tr("Copy it now. The site keeps only a hash of it, and can never show "
                            "it again."));
  QLabel* shown = fixedWidthText(text);
  shown->setObjectName("new-token");
  prompt->body().addWidget(shown);
  prompt->cancelButton().setText(Prompt::tr("Close"));
  prompt->addAttempt(
      Prompt::tr("Copy"),
      [prompt, text] {
        QGuiApplication::clipboard()->setText(text);
        prompt->notice().say(Prompt::tr("Copied."), Tone::plain, Icon::check_circle);
      },
      "primary");
  prompt->open();
}

}  // namespace

void askForUser(Shell& shell) {
  auto* prompt = new AccessPrompt(&shell, Prompt::tr("Add a user"));
  const QLineEdit* name = prompt->addText(Prompt::tr("Name"));
  const auto role = prompt->addRole(Role::viewer, Role::viewer);
  const QLineEdit* password = prompt->addNewPassword(Prompt::tr("Password"));
  prompt->addSubmit(Prompt::tr("Add"), [=, &shell] {
    prompt->perform(shell.site(),
                    protocol::AddUser{name->text().trimmed().toStdString(), role(),
                                      password->text().toStdString()},
                    [&shell](const protocol::UserInfo& user) {
                      shell.tell(Prompt::tr("%1 can sign in.").arg(toQt(user.name)));
                    });
  });
  prompt->open();
}

void askToChangeUser(Shell& shell, const protocol::UserInfo& user) {
  auto* prompt = new AccessPrompt(&shell, Prompt::tr("Change %1").arg(toQt(user.name)),
                                  Prompt::tr("They will have to sign in again."));
  const auto role = prompt->addRole(user.role, Role::viewer);
  const QLineEdit* password = prompt->addNewPassword(
      Prompt::tr("New password"), Prompt::tr("Leave empty to keep the present one"));
  prompt->addSubmit(Prompt::tr("Change"), [=, &shell] {
    const std::string typed = password->text().toStdString();
    prompt->perform(shell.site(),
                    protocol::ChangeUser{user.name, role(),
                                         typed.empty() ? std::nullopt : std::optional(typed)},
                    [&shell](const protocol::UserInfo& now) {
                      shell.tell(Prompt::tr("%1 was changed.").arg(toQt(now.name)));
                    });
  });
  prompt->open();
}

void askToRemoveUser(Shell& shell, const protocol::UserInfo& user) {
  const QString name = toQt(user.name);
  auto* prompt =
      new Prompt(&shell, Prompt::tr("Remove %1?").arg(name),
                 Prompt::tr("Their sessions end at once. The journal keeps what they did."));
  prompt->addChoice(
      Prompt::tr("Remove"),
      [&shell, name] {
        shell.perform(
            protocol::RemoveUser{name.toStdString()}, Prompt::tr("Nobody was removed"),
            [&shell, name](auto /*done*/) { shell.tell(Prompt::tr("%1 was removed.").arg(name)); });
      },
      "danger");
  prompt->open();
}

void askForToken(Shell& shell) {
  auto* prompt =
      new AccessPrompt(&shell, Prompt::tr("Add a token"),
                       Prompt::tr("Name it after its holder, as the journal should call it."));
  const QLineEdit* name = prompt->addText(Prompt::tr("Name"));
  const auto role = prompt->addRole(Role::sender, Role::sender);
  prompt->addSubmit(Prompt::tr("Add"), [=, &shell] {
    prompt->perform(shell.site(), protocol::AddToken{name->text().trimmed().toStdString(), role()},
                    [&shell](const protocol::NewToken& token) { showToken(shell, token); });
  });
  prompt->open();
}

void askToRevoke(Shell& shell, const protocol::TokenInfo& token) {
  const QString name = toQt(token.name);
  auto* prompt = new Prompt(&shell, Prompt::tr("Revoke the token of %1?").arg(name),
                            Prompt::tr("Its next request is refused. This cannot be undone."));
  prompt->addChoice(
      Prompt::tr("Revoke"),
      [&shell, name] {
        shell.perform(protocol::RevokeToken{name.toStdString()}, Prompt::tr("Nothing was revoked"),
                      [&shell, name](auto /*done*/) {
                        shell.tell(Prompt::tr("The token of %1 was revoked.").arg(name));
                      });
      },
      "danger");
  prompt->open();
}

}  // namespace daybook::console
