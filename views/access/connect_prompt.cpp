#include "views/access/connect_prompt.h"

#include "engine/protocol/access.h"
#include "views/access/access_forms.h"

namespace daybook::console {
namespace {

// Signed in, or else stopped by a certificate.
struct Dialled {
  Endpoint endpoint;
  std::optional<std::string> untrusted;
  std::optional<ReachedSite> site;
};

Dialled dialSite(Endpoint endpoint, const protocol::SignIn& credentials) {
  if (auto shown = untrustedFingerprint(endpoint)) {
    return {endpoint, std::move(shown)};
  }
  endpoint.token = Client(endpoint).call(credentials).token;
  Client client(endpoint);
  return {.site = ReachedSite{{.hosting = Hosting::remote},
                              SiteDescription::read(client),
                              client.call(protocol::GetStatus{}),
                              endpoint}};
}

class ConnectPrompt : public AccessPrompt {
  Q_DECLARE_TR_FUNCTIONS(ConnectPrompt)

 public:
  ConnectPrompt(QWidget* parent, Preferences& preferences, const QString& url,
                std::function<void(const ReachedSite&)> connected)
      : AccessPrompt(parent, tr("Connect to a site"),
                     tr("The site's admin has its address, and can add you as a user.")),
        preferences_(preferences),
        connected_(std::move(connected)),
        url_(addText(tr("Address"), url)),
        name_(addText(tr("Name"), preferences.value("user").toString())),
        password_(addPassword(tr("Password"))) {
    url_->setPlaceholderText("https://ho.example:8640");
    addSubmit(tr("Connect"), [this] { dial(); });
    if (!url.isEmpty()) {
      (name_->text().isEmpty() ? name_ : password_)->setFocus();
    }
  }

 private:
  void dial() {
    Workers::shared().run(
        this,
        [url = url_->text().toStdString(), pins = preferences_.value("pinned").toMap(),
         credentials =
             protocol::SignIn{name_->text().toStdString(), password_->text().toStdString()}] {
          Endpoint endpoint{.url = SiteUrl::parse(url)};
          endpoint.fingerprint =
              pins.value(toQt(endpoint.url->authority())).toString().toStdString();
          return dialSite(endpoint, credentials);
        },
        [this](const Dialled& dialled) {
          if (dialled.site) {
            preferences_.set("user", name_->text());
            accept();
            connected_(*dialled.site);
          } else {
            askToTrust(dialled.endpoint, dialled.untrusted.value_or(""));
          }
        },
        [this](const Error& error) {
          refusal()(error);
          if (error.code() == ErrorCode::unauthorized) {
            password_->setFocus();
            password_->selectAll();
          }
        });
  }

  void askToTrust(const Endpoint& endpoint, const std::string& shown) {
    const QString site = toQt(endpoint.url.value().authority());
    const bool changed = !endpoint.fingerprint.empty();
    auto* prompt = new Prompt(
        this, changed ? tr("The certificate has changed") : tr("Is this the right site?"),
        tr("Compare this fingerprint of %1 with the one that the site's admin sees beside its "
           "users, or with “daybookctl address”. It will be remembered.")
            .arg(site));
    QLabel* fingerprint = fixedWidthText(fingerprintLines(shown));
    fingerprint->setObjectName("fingerprint");
    prompt->body().addWidget(fingerprint);
    if (changed) {
      prompt->notice().say(tr("This is not the one that you confirmed before. Somebody may be "
                              "posing as the site. Your password has not been sent."),
                           Tone::danger);
    }
    prompt->addChoice(
        tr("They Match"),
        [this, site, shown] {
          QVariantMap pins = preferences_.value("pinned").toMap();
          pins.insert(site, toQt(shown));
          preferences_.set("pinned", pins);
          dial();
        },
        changed ? "danger" : "");
    connect(prompt, &QDialog::rejected, this, [this] { refused({}); });
    prompt->open();
  }

  Preferences& preferences_;
  std::function<void(const ReachedSite&)> connected_;
  QLineEdit* url_;
  QLineEdit* name_;
  QLineEdit* password_;
};

}  // namespace

void askToConnect(QWidget* parent, Preferences& preferences, const QString& url,
                  std::function<void(const ReachedSite&)> connected) {
  (new ConnectPrompt(parent, preferences, url, std::move(connected)))->open();
}

}  // namespace daybook::console
