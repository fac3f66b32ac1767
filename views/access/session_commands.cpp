#include "views/access/session_commands.h"

#include "engine/protocol/access.h"
#include "views/access/access_forms.h"

namespace daybook::console {
namespace {

class SessionCommands : public QObject {
  Q_DECLARE_TR_FUNCTIONS(SessionCommands)

 public:
  explicit SessionCommands(Shell& shell) : QObject(&shell), shell_(shell), site_(shell.site()) {
    const auto needs_session = [this] {
      return site_.signedIn() ? QString() : tr("Nobody is signed in");
    };
    shell.addCommand({.id = "site.sign_in",
                      .group = 3,
                      .text = tr("Sign &In…"),
                      .icon = Icon::person,
                      .shortcut = tr("Ctrl+G"),
                      .summary = tr("Work under your own name and role"),
                      .run = [this] { askToSignIn(); }});
    shell.addCommand({.id = "site.password",
                      .group = 3,
                      .text = tr("Change &Password…"),
                      .summary = tr("Choose a new password for yourself"),
                      .right = protocol::Right::own_results,
                      .obstacle = needs_session,
                      .run = [this] { askForPassword(); }});
    shell.addCommand({.id = "site.sign_out",
                      .group = 3,
                      .text = tr("Sign O&ut"),
                      .shortcut = tr("Ctrl+Shift+G"),
                      .summary = tr("End your session at this console"),
                      .obstacle = needs_session,
                      .run = [this] { signOut(); }});
    connect(&shell, &Shell::signInWanted, this, [this] { askToSignIn(); });
  }

 private:
  void askToSignIn() {
    auto* prompt = new AccessPrompt(&shell_, tr("Sign in"),
                                    tr("What you do is then in the journal under your name."));
    const bool resuming = site_.sessionEnded();
    const QLineEdit* name =
        prompt->addText(tr("Name"), resuming ? toQt(site_.info().caller.name) : QString());
    QLineEdit* password = prompt->addPassword(tr("Password"));
    if (resuming) {
      password->setFocus();
    }
    prompt->addSubmit(tr("Sign In"), [=, this] {
      beginSession(*prompt,
                   protocol::SignIn{name->text().toStdString(), password->text().toStdString()},
                   tr("Signed in as %1."));
      password->clear();
      password->setFocus();
    });
    prompt->open();
  }

  void askForPassword() {
    auto* prompt = new AccessPrompt(&shell_, tr("Change your password"),
                                    tr("Your sessions at other consoles will end."));
    const QLineEdit* old = prompt->addPassword(tr("Present password"));
    const QLineEdit* fresh = prompt->addNewPassword(tr("New password"));
    prompt->addSubmit(tr("Change"), [=, this] {
      beginSession(*prompt,
                   protocol::ChangePassword{old->text().toStdString(), fresh->text().toStdString()},
                   tr("The password of %1 was changed."));
    });
    prompt->open();
  }

  template <class Operation>
  void beginSession(AccessPrompt& prompt, Operation operation, const QString& success) {
    site_.use(
        &prompt,
        [operation](Client& client) {
          protocol::SessionInfo session = client.call(operation);
          if (session.role == Role::sender) {
            fail(ErrorCode::forbidden, "a console needs {}", whoHas(protocol::Right::view));
          }
          return session;
        },
        [this, &prompt, success](const protocol::SessionInfo& session) {
          prompt.accept();
          site_.useSession(session.token);
          shell_.tell(success.arg(toQt(session.name)));
        },
        prompt.refusal());
  }

  void signOut() {
    site_.useSession({});
    if (site_.place().hosting == Hosting::remote) {
      Q_EMIT shell_.leaveWanted();
    } else {
      shell_.tell(tr("Signed out."));
    }
  }

  Shell& shell_;
  LiveSite& site_;
};

}  // namespace

void addSessionCommands(Shell& shell) {
  new SessionCommands(shell);
}

}  // namespace daybook::console
