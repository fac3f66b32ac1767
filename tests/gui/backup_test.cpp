#include "tests/gui/desk.h"

namespace daybook::test {

class BackupTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void backsUpAndRestoresFromTheSiteMenu() {
    Desk desk;
    desk.submit(sales("S-", 2));
    const QString file = desk.folder() + "/../monday.db";
    desk.choose("Site", "Back Up…");
    console::Prompt& prompt = desk.prompt();
    retype(desk, desk.folder() + "/site.toml");
    desk.press("Back Up");
    QTRY_VERIFY(prompt.notice().text().contains("is not a backup"));
    retype(desk, file);
    desk.press("Back Up");
    QTRY_VERIFY(desk.toast().endsWith("monday.db: 2 transactions verified"));

    desk.submit(sale("after"));
    desk.choose("Site", "Restore…");
    desk.prompt();
    desk.type(file);
    desk.press("Restore");
    QTRY_COMPARE(desk.prompt().windowTitle(), "The site is restored");
    desk.press("Close");
    desk.awaitSite();
    QCOMPARE(desk.site().status().totals.posted, 2);
  }

  void doesNotRestoreUnderAnotherProcesssEngine() {
    Desk desk(Desk::Start::attached);
    QTRY_VERIFY(desk.command("site.restore").statusTip().contains("stop it first"));
    desk.stopEngine();
    QTRY_VERIFY(desk.command("site.restore").isEnabled());
  }

 private:
  static void retype(Desk& desk, const QString& text) {
    desk.prompt().findChild<QLineEdit*>()->setFocus();
    desk.key(Qt::Key_A, Qt::ControlModifier);
    desk.type(text);
  }
};
DAYBOOK_TEST(BackupTest)

}  // namespace daybook::test

#include "backup_test.moc"
