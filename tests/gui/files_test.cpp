#include <QDropEvent>
#include <QMimeData>
#include <QPlainTextEdit>

#include "engine/protocol/intakes.h"
#include "tests/gui/desk.h"

namespace daybook::test {
namespace {

const std::string till_export =
    "Sales of the day\n\n"
    "Receipt;Sold;SKU;Description;Qty;Unit price\n"
    "1041;03.04.2026 09:05;MUG-01;Enamel mug;2;6,50 €\n"
    "1041;03.04.2026 09:05;TWL-02;Linen tea towel;1;8,25 €\n"
    "1042;03.04.2026 09:41;MUG-01;Enamel mug;1;6,50 €\n";

void drop(Desk& desk, const QStringList& paths) {
  QList<QUrl> urls;
  for (const QString& path : paths) {
    urls << QUrl::fromLocalFile(path);
  }
  QMimeData files;
  files.setUrls(urls);
  QDragEnterEvent enter({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(desk.window().centralWidget(), &enter);
  QDropEvent release({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(desk.window().centralWidget(), &release);
}

// In the dialog's choice of that name.
void pick(QWidget& dialog, const QString& name, const QString& item) {
  waitUntil(
      [&] {
        for (QComboBox* field : dialog.findChildren<QComboBox*>()) {
          if (field->accessibleName() == name && field->isVisible()) {
            field->setCurrentText(item);
            return field->currentText() == item;
          }
        }
        return false;
      },
      "the choice " + name);
}

}  // namespace

class FilesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void fromWelcomeAndASampleToAPostedTransaction() {
    Desk desk(Desk::Start::welcome);
    desk.press("New Site from a File…");
    console::Prompt& drafting = desk.prompt();
    desk.find<QLineEdit>("folder").setText(desk.folder() + "-new");
    desk.type(desk.writeFile("export.csv", till_export));
    QTRY_VERIFY(drafting.notice().text().contains("choose “Day first” for 2026-04-03"));
    QCOMPARE(desk.cell("draft-fields", "Unit price", "Kind"), "Money");
    pick(drafting, "Dates", "Day first");
    QTRY_COMPARE(drafting.notice().text(), "");
    desk.press("Create");
    desk.awaitSite();

    console::Prompt& submitting = desk.prompt();
    QTRY_VERIFY(submitting.notice().text().startsWith("2 new transactions, in 3 lines"));
    QCOMPARE(desk.cell("file-columns", "sold", "Read as"), "2026-04-03 09:05:00");
    desk.press("Submit");
    QTRY_VERIFY(submitting.notice().text().contains("2 posted"));
    desk.press("Close");
    desk.choose("View", "Register");
    QTRY_VERIFY(desk.cell("register", "1041", "Amount").contains("21.25"));
  }

  void aDroppedFileIsPreviewedAndNothingIsStoredUnasked() {
    Desk desk;
    desk.submit(sale("2", "A", 3, "19.99"));
    drop(desk, {desk.writeFile("day.csv", "Receipt,Item,Qty,Price\n1,A,2,1.10\n2,A,3,19.99\n")});
    console::Prompt& prompt = desk.prompt();
    QTRY_VERIFY(prompt.notice().text().contains("no column for \"quantity\""));
    QCOMPARE(desk.cell("file-columns", "quantity", "Column"), "Missing");
    pick(prompt, "quantity", "Qty");
    QTRY_VERIFY(prompt.notice().text().startsWith("1 new transaction and 1 duplicate"));
    QCOMPARE(desk.column("file-transactions", "State"), QStringList({"New", "Duplicate"}));
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.accepted, 1);
  }

  void aRejectedFileShowsItsReasonsAndCanBeDismissed() {
    Desk desk(Desk::Start::embedded,
              deskShop("[intake.tills]\nfolder = \"../inbox\"\ntype = \"sale\"\nbatch = true\n"
                       "settle = \"1ms\""));
    desk.writeFile("inbox/monday.csv", "Item,Quantity,Price\nA,two,1\n");
    desk.choose("Transactions", "Intake Folders…");
    desk.prompt();
    QTRY_VERIFY(desk.find<QTextEdit>("reasons").toPlainText().contains("\"two\""));
    desk.press("Dismiss…");
    desk.prompt();
    desk.type("A test");
    desk.press("Dismiss");
    QTRY_COMPARE(desk.call(protocol::ListIntakes{}).at(0).rejected, 0);
  }

  void definitionsAreCheckedAsTypedThenAppliedAndCanBeTakenBack() {
    Desk desk;
    desk.choose("View", "Definitions");
    auto& editor = desk.find<QPlainTextEdit>("definition-editor");
    QTRY_VERIFY(editor.toPlainText().contains("[queue.sales]"));
    const QString first_version = editor.toPlainText();
    editor.appendPlainText("[queue.returns]\nworkers = 0");
    QTRY_COMPARE(desk.column("definition-check", "Where"),
                 QStringList{QString("site.toml, line %1").arg(editor.blockCount())});
    QVERIFY(!desk.command("definitions.apply").isEnabled());

    editor.setFocus();
    editor.moveCursor(QTextCursor::End);
    desk.key(Qt::Key_Backspace);
    desk.type("2");
    QTRY_VERIFY(desk.column("definition-check", "What").contains("added queue.returns"));
    desk.press("Apply");
    QTRY_VERIFY(desk.site().queue("returns") != nullptr);

    auto& versions = desk.find<QComboBox>("definition-version");
    QTRY_COMPARE(versions.count(), 3);
    versions.setCurrentIndex(2);
    QTRY_COMPARE(editor.toPlainText(), first_version);
    QVERIFY(editor.isReadOnly());
    desk.press("Edit from This Version");
    QTRY_VERIFY(desk.column("definition-check", "What").contains("removed queue.returns"));
    desk.press("Apply");
    QTRY_VERIFY(desk.site().queue("returns") == nullptr);
  }
};

DAYBOOK_TEST(FilesTest)

}  // namespace daybook::test

#include "files_test.moc"
