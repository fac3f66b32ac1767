#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "engine/access/guesses.h"
#include "engine/protocol/monitors.h"
#include "tests/api/network_site.h"

namespace daybook::test {
namespace {

using namespace std::chrono_literals;

struct Documented {
  QString name;
  std::string request;
  bool open = false;
  QStringList roles;
};

std::vector<Documented> operationsOf(const TestSite& site) {
  const std::string text = site.client().exchange(protocol::encode(protocol::GetOpenApi{}));
  const QJsonObject paths = QJsonDocument::fromJson(text.c_str())["paths"].toObject();
  std::vector<Documented> all;
  for (const QString& path : paths.keys()) {
    for (const QString& method : paths[path].toObject().keys()) {
      const QJsonValue operation = paths[path][method];
      const QString request = method.toUpper() + ' ' + path;
      all.push_back(
          {request, QString(request).replace(QRegularExpression("{\\w+}"), "1").toStdString(),
           operation["security"].isArray(), operation["x-roles"].toVariant().toStringList()});
    }
  }
  return all;
}

std::string signIn(const NetworkSite& site, const std::string& name, const std::string& password) {
  return Client(site.endpoint()).call(protocol::SignIn{name, password}).token;
}

std::string whoIs(const Endpoint& endpoint) {
  std::string who;
  const std::string error = errorOf([&] {
    const protocol::Caller caller = Client(endpoint).call(protocol::GetSite{}).caller;
    who = fmt::format("{} {}", caller.name, nameOf(caller.role));
  });
  return who.empty() ? error.substr(0, error.find(':')) : who;
}

}  // namespace

class RolesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  // The unknown parameter has each admitted request refused before it does anything.
  void everyOperationAdmitsExactlyItsRoles() {
    const NetworkSite site;
    std::map<QString, std::string> tokens{{"none", ""}, {"unknown", "daybook_0000"}};
    forEachNamed<Role>([&](Role role, std::string_view name) {
      tokens[QString::fromUtf8(name.data(), std::ssize(name))] = site.token(role);
    });
    const std::vector<Documented> operations = operationsOf(site);
    QVERIFY(operations.size() > 50);
    RawHttp http(site.url());
    for (const Documented& operation : operations) {
      for (const auto& [role, token] : tokens) {
        const int refused = role == "none" || role == "unknown" ? 401 : 403;
        const int expected = operation.open || operation.roles.contains(role) ? 422 : refused;
        const HttpAnswer answer = http.ask(operation.request + "?no_such=1", token);
        QVERIFY2(answer.status == expected,
                 qPrintable(operation.name + " as " + role + ": " + answer.body.c_str()));
      }
    }
  }

  // Anything that is added here is a decision about who may do what.
  void littleIsOpenToTheLowestRoles() {
    QStringList open;
    QStringList posted_by_viewer;
    QStringList read_by_sender;
    QStringList never_over_tcp;
    const QStringList ladder{"viewer", "operator", "support", "supervisor", "admin"};
    for (const Documented& operation : operationsOf(NetworkSite())) {
      const bool reads = operation.name.startsWith("GET");
      if (operation.open) {
        open << operation.name;
      } else if (operation.roles.isEmpty()) {
        never_over_tcp << operation.name;
      } else if (!reads && operation.roles.contains("viewer")) {
        posted_by_viewer << operation.name;
      } else if (reads && operation.roles.contains("sender")) {
        read_by_sender << operation.name;
      }
      QStringList people = operation.roles;
      people.removeAll("sender");
      QCOMPARE(people, ladder.last(people.size()));
    }
    QCOMPARE(open,
             QStringList({"GET /healthz", "POST /v1/links/{name}/packets", "POST /v1/sessions"}));
    QCOMPARE(posted_by_viewer,
             QStringList({"POST /v1/day/wait", "POST /v1/drain", "POST /v1/intakes/read",
                          "POST /v1/jobs/{id}/wait", "POST /v1/password", "POST /v1/sessions/end",
                          "POST /v1/verify"}));
    QCOMPARE(read_by_sender, QStringList({"GET /openapi.json", "GET /v1/transactions/{type}/{key}",
                                          "GET /v1/uploads/{upload}"}));
    QVERIFY(never_over_tcp.contains("POST /v1/definitions"));
  }

  void eachRoleAddsToTheOneBelow() {
    std::map<QString, QString> least;
    for (const Documented& operation : operationsOf(NetworkSite())) {
      least[operation.name] = operation.roles.value(0);
    }
    QCOMPARE(least["POST /v1/transactions"], "sender");
    QCOMPARE(least["GET /metrics"], "viewer");
    QCOMPARE(least["POST /v1/monitors/{name}/cancel"], "operator");
    QCOMPARE(least["POST /v1/stuck/discard"], "support");
    QCOMPARE(least["POST /v1/day/end"], "supervisor");
    QCOMPARE(least["POST /v1/users"], "admin");
  }

  void aSessionActsUnderItsNameOutlastsARestartAndExpires() {
    NetworkSite site;
    site.call(protocol::AddUser{"Zoë", Role::operator_, "caf\xc3\xa9 au lait"});
    const std::string session = signIn(site, " zoë ", "cafe\xcc\x81 au lait");
    Client(site.endpoint(session)).call(protocol::CancelMonitor{"sales"});
    const auto journal = site.call(protocol::ListJournal{});
    COMPARE_TEXT(journal.at(0).actor + ' ' + journal.at(0).action, "Zoë cancelled");
    COMPARE_TEXT(journal.at(1).actor + ' ' + journal.at(1).detail, "Zoë from 127.0.0.1");
    site.restart();
    COMPARE_TEXT(whoIs(site.endpoint(session)), "Zoë operator");
    site.clock().jump(25h);
    COMPARE_TEXT(whoIs(site.endpoint(session)), "unauthorized");
  }

  void sessionsEndAtOnce() {
    const NetworkSite site;
    site.call(protocol::AddUser{"ann", Role::viewer, "first password"});
    Endpoint ann = site.endpoint(signIn(site, "ann", "first password"));
    Client(ann).call(protocol::SignOut{ann.token});
    COMPARE_TEXT(whoIs(ann), "unauthorized");

    ann.token = signIn(site, "ann", "first password");
    const Endpoint changed = site.endpoint(
        Client(ann).call(protocol::ChangePassword{"first password", "second password"}).token);
    COMPARE_TEXT(whoIs(ann) + ", " + whoIs(changed), "unauthorized, ann viewer");
    site.call(protocol::ChangeUser{.name = "ann", .role = Role::support});
    COMPARE_TEXT(whoIs(changed), "unauthorized");

    ann.token = signIn(site, "ann", "second password");
    COMPARE_TEXT(whoIs(ann), "ann support");
    site.call(protocol::RemoveUser{"ann"});
    COMPARE_TEXT(whoIs(ann), "unauthorized");
  }

  void namesAreSharedAndPasswordsLongEnough() {
    const NetworkSite site;
    site.token(Role::sender, "till");
    const auto add = [&](const std::string& name, const std::string& password) {
      return errorOf([&] { site.call(protocol::AddUser{name, Role::viewer, password}); });
    };
    VERIFY_CONTAINS(add("Till", "long enough"), "conflict");
    VERIFY_CONTAINS(add("daybook", "long enough"), "invalid: name");
    VERIFY_CONTAINS(errorOf([&] { site.token(Role::sender, "site ho"); }), "invalid: name");
    VERIFY_CONTAINS(add("intake tills", "long enough"), "invalid: name");
    VERIFY_CONTAINS(add("ann", "short"), "invalid: password");
    COMPARE_TEXT(add("ann", "long enough"), "no error");
    VERIFY_CONTAINS(errorOf([&] { site.token(Role::sender, "ANN"); }), "conflict");
  }

  void guessingIsSlowedAndLeavesNoSecretBehind() {
    NetworkSite site;
    const std::string token = site.token(Role::sender);
    site.call(protocol::AddUser{"ann", Role::viewer, "right-password"});
    COMPARE_TEXT(errorOf([&] { signIn(site, "right-password", "ann"); }),
                 errorOf([&] { signIn(site, "ann", "wrong-password"); }));
    for (int wrong = 1; wrong < 5; ++wrong) {
      // Back, so that no wait runs out while a slow machine hashes.
      site.clock().jump(-10s);
      VERIFY_CONTAINS(errorOf([&] { signIn(site, "ann", "wrong-password"); }), "unauthorized");
    }
    site.clock().jump(-10s);
    VERIFY_CONTAINS(errorOf([&] { signIn(site, "ann", "right-password"); }), "try again in");
    site.clock().jump(1min);
    const std::string session = signIn(site, "ann", "right-password");
    VERIFY_CONTAINS(site.files().read("logs/daybook.log"), "failed, from 127.0.0.1");

    for (const auto& file : std::filesystem::recursive_directory_iterator(site.folder())) {
      const std::string text = file.is_regular_file() ? site.files().read(file.path()) : "";
      for (const std::string& secret : {token, session, std::string("-password")}) {
        QVERIFY2(text.find(secret) == std::string::npos, file.path().c_str());
      }
    }
  }

  void aGuesserGetsFewTriesAndLocksNobodyOut() {
    Guesses guesses;
    const Instant start{24h};
    guesses.begin({"ann", "desk"}, start);
    guesses.succeed({"ann", "desk"});
    int for_one_name = 0;
    int from_one_address = 0;
    const auto passes = [&](const Guesses::Attempt& attempt, Instant at) {
      return errorOf([&] { guesses.begin(attempt, at); }) == "no error" ? 1 : 0;
    };
    for (int second = 0; second < 3600; ++second) {
      const Instant at = start + std::chrono::seconds(second);
      for_one_name += passes({"ann", std::to_string(second)}, at);
      from_one_address += passes({std::to_string(second), "outside"}, at);
    }
    QCOMPARE(for_one_name, 24);
    QCOMPARE(from_one_address, 39);
    QCOMPARE(passes({"ann", "desk"}, start + 1h), 1);
  }

  void aSharedConsoleStartsLowerUntilSomebodySignsIn() {
    const NetworkSite site("[console]\nrole = \"viewer\"");
    Endpoint console{.folder = site.folder(), .is_console = true};
    VERIFY_CONTAINS(whoIs(console), " viewer");
    VERIFY_CONTAINS(errorOf([&] { Client(console).call(protocol::Apply{}); }), "forbidden");
    site.call(protocol::AddUser{"ann", Role::admin, "long enough"});
    console.token = Client(console).call(protocol::SignIn{"ann", "long enough"}).token;
    COMPARE_TEXT(errorOf([&] { Client(console).call(protocol::Apply{}); }), "no error");
    VERIFY_CONTAINS(errorOf([&] { Client(site.endpoint(console.token)).call(protocol::Apply{}); }),
                    "forbidden");
    VERIFY_CONTAINS(errorOf([&] { site.apply(servedShop("[console]\nrole = \"sender\"")); }),
                    "console.role");
  }
};
DAYBOOK_TEST(RolesTest)

}  // namespace daybook::test

#include "roles_test.moc"
