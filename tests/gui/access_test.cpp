#include "engine/protocol/access.h"

#include "tests/gui/desk.h"

namespace daybook::test {
namespace {

void fillIn(Desk& desk, const QString& label, const QString& text) {
  for (QLineEdit* field : desk.prompt().findChildren<QLineEdit*>()) {
    if (field->accessibleName() == label) {
      field->selectAll();
      QTest::keyClicks(field, text);
      return;
    }
  }
  giveUp("there is no field " + label);
}

// Has ann, an operator, and from then on the same port at every start.
QString serveWithTls(Desk& desk) {
  desk.startEngine();
  desk.call(protocol::Apply{});
  desk.call(protocol::AddUser{"ann", Role::operator_, "long enough"});
  const std::string url = desk.call(protocol::GetAddress{}).url.value();
  desk.stopEngine();
  desk.writeFile(
      "shop/site.toml",
      deskShop("[api]\ntls = true\nlisten = \"" + url.substr(8) + '"').files().at("site.toml"));
  openSite({.folder = desk.folder().toStdString(), .resident = false})
      .client->call(protocol::Apply{});
  desk.startEngine();
  return QString::fromStdString(url);
}

}  // namespace

class AccessTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void anAdminAddsAndRemovesUsersAndTokens() {
    Desk desk;
    desk.choose("Site ▸ Users and Tokens", "Add User…");
    fillIn(desk, "Name", "<b>ann");
    fillIn(desk, "Password", "long enough");
    desk.press("Add");
    QCOMPARE(desk.prompt().notice().text(), "The two passwords differ.");
    fillIn(desk, "Once more", "long enough");
    desk.press("Add");
    QTRY_COMPARE(desk.toast(), "<b>ann can sign in.");
    desk.choose("View", "Access");
    desk.clickRow("users", "<b>ann");
    desk.press("Remove…");
    desk.press("Remove");
    QTRY_VERIFY(desk.call(protocol::ListUsers{}).empty());

    desk.press("Add Token…");
    fillIn(desk, "Name", "till-1");
    desk.press("Add");
    QTRY_VERIFY(desk.window().findChild<QLabel*>("new-token") != nullptr);
    const Endpoint till{.folder = desk.folder().toStdString(),
                        .token = desk.find<QLabel>("new-token").text().toStdString()};
    desk.press("Close");
    QCOMPARE(Client(till).call(protocol::Submit{.body = sale("1")}).accepted, 1);
    desk.clickRow("tokens", "till-1");
    desk.press("Revoke…");
    desk.press("Revoke");
    QTRY_COMPARE(desk.toast(), "The token of till-1 was revoked.");
    VERIFY_CONTAINS(errorOf([&] { Client(till).call(protocol::GetSite{}); }), "unauthorized");
  }

  void aSharedConsoleSaysWhichRoleIsNeededUntilSomebodySignsIn() {
    Desk desk(Desk::Start::attached, deskShop("[console]\nrole = \"viewer\""));
    desk.call(protocol::AddUser{"ann", Role::admin, "long enough"});
    QCOMPARE(desk.command("users.add").statusTip(), "This needs the admin role");
    desk.choose("Site", "Sign In…");
    fillIn(desk, "Name", "ann");
    fillIn(desk, "Password", "a wrong one");
    desk.press("Sign In");
    QTRY_VERIFY(desk.prompt().notice().text().contains("the name or the password is wrong"));
    fillIn(desk, "Password", "long enough");
    desk.press("Sign In");
    QTRY_VERIFY(desk.command("users.add").isEnabled());
    desk.choose("Site", "Sign Out");
    QTRY_VERIFY(!desk.command("users.add").isEnabled());
    QTRY_COMPARE(desk.call(protocol::ListJournal{}).front().action, std::string("signed out"));
  }

  void aRemoteConsolePinsWorksGoesStaleAndComesBack() {
    Desk desk(Desk::Start::welcome, deskShop("[api]\ntls = true\nlisten = \"127.0.0.1:0\""));
    const QString url = serveWithTls(desk);
    desk.submit(sales("S", 3));
    desk.press("Connect…");
    fillIn(desk, "Address", url);
    fillIn(desk, "Name", "ann");
    fillIn(desk, "Password", "long enough");
    desk.press("Connect");
    QTRY_VERIFY(desk.window().findChild<QLabel*>("fingerprint") != nullptr);
    COMPARE_TEXT(
        desk.find<QLabel>("fingerprint").text().simplified().replace(' ', '-').toStdString(),
        desk.call(protocol::GetAddress{}).fingerprint.value());
    QVERIFY(!desk.call(protocol::ListUsers{}).front().signed_in_at);
    desk.press("They Match");
    desk.awaitSite();

    for (QAction* page : desk.window().findChildren<QAction*>(QRegularExpression("^view\\.page"))) {
      page->trigger();
      for (const auto* table : desk.window().findChildren<console::TableView*>()) {
        const auto* model = static_cast<console::TableModel*>(table->model());
        QTRY_VERIFY2(!table->isVisible() || model->state() == console::TableModel::State::ready,
                     qPrintable(table->objectName() + ": " + model->failure()));
      }
    }

    desk.stopEngine();
    QTRY_VERIFY(desk.banner().contains("out of reach") && desk.find("veil").isVisible());
    desk.startEngine();
    QTRY_VERIFY(!desk.site().stale());

    desk.call(protocol::ChangeUser{.name = "ann", .role = Role::supervisor});
    QTRY_VERIFY(desk.banner().startsWith("Your session has ended"));
    desk.press("Sign In…");
    fillIn(desk, "Password", "long enough");
    desk.press("Sign In");
    QTRY_COMPARE(desk.site().info().caller.role, Role::supervisor);

    desk.restartWindow();
    desk.clickRow("recent", url);
    fillIn(desk, "Password", "long enough");
    desk.press("Connect");
    desk.awaitSite();
    desk.choose("Site", "Sign Out");
    QTRY_VERIFY(desk.window().shell() == nullptr);
  }
};
DAYBOOK_TEST(AccessTest)

}  // namespace daybook::test

#include "access_test.moc"
