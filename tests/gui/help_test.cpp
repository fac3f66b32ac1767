#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

#include "models/help/manual.h"
#include "tests/gui/desk.h"

namespace daybook::test {

class HelpTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void f1OpensTheHeadingOfEveryPage() {
    Desk desk(Desk::Start::welcome);
    desk.key(Qt::Key_F1);
    QTRY_COMPARE(topLine(desk), "Welcome");
    desk.window().openSite(desk.folder());
    desk.awaitSite();
    const auto pages = desk.window().findChildren<QAction*>(QRegularExpression("^view\\.page"));
    QCOMPARE(pages.size(), 12);
    for (QAction* page : pages) {
      page->trigger();
      desk.key(Qt::Key_F1);
      QTRY_COMPARE(topLine(desk), page->text());
    }
  }

  void aLinkLeadsToAHeadingOfAnotherChapterAndBackReturns() {
    Desk desk;
    desk.choose("View", "Business day");
    desk.key(Qt::Key_F1);
    QTextBrowser& text = textOf(desk);
    QTextCursor link = text.document()->find("when a close fails");
    link.setPosition(link.selectionStart() + 2);
    QTest::mouseClick(text.viewport(), Qt::LeftButton, {}, text.cursorRect(link).center());
    QCOMPARE(text.source().fileName(), "business-days.md");
    QTRY_VERIFY(shows(text, "When a close fails"));
    QCOMPARE(desk.column("help-contents", "Chapter")
                 .value(desk.table("help-contents").selection().value(0, -1)),
             "Business days");

    desk.find("help").activateWindow();
    QTRY_VERIFY(desk.find("help").isActiveWindow());
    QTest::keyClick(&text, Qt::Key_Left, Qt::AltModifier);
    QTRY_COMPARE(topLine(desk), "Business day");
  }

  void theSearchNarrowsTheChaptersAndSelectsTheWords() {
    Desk desk(Desk::Start::welcome);
    desk.choose("Help", "Manual");
    const qsizetype all = desk.column("help-contents", "Chapter").size();
    QTest::keyClicks(&desk.find("help-search"), "backlog_age");
    const qsizetype some = desk.column("help-contents", "Chapter").size();
    QVERIFY(some > 0 && some < all);
    QTest::keyClick(&desk.find("help-search"), Qt::Key_Return);
    QTRY_COMPARE(textOf(desk).textCursor().selectedText(), "backlog_age");
  }

  void everyPageOfTheManualIsThereWithItsPictures() {
    Desk desk(Desk::Start::welcome);
    desk.choose("Help", "Support Guide");
    QTextBrowser& text = textOf(desk);
    QCOMPARE(text.source().fileName(), "support.md");
    const QDir docs(QFINDTESTDATA("../../docs"));
    QCOMPARE(desk.column("help-contents", "Chapter").size(), docs.entryList({"*.md"}).size() + 1);
    QVERIFY(!desk.column("help-contents", "Chapter").contains(""));

    int pictures = 0;
    for (const console::manual::Chapter& chapter : console::manual::chapters()) {
      text.setSource(chapter.url);
      for (const QTextFormat& format : text.document()->allFormats()) {
        if (const QString name = format.toImageFormat().name(); !name.isEmpty()) {
          QVERIFY2(!text.loadResource(QTextDocument::ImageResource, name).value<QImage>().isNull(),
                   qPrintable(name));
          ++pictures;
        }
      }
    }
    QVERIFY(pictures > 0);
  }

 private:
  static QTextBrowser& textOf(Desk& desk) { return desk.find<QTextBrowser>("help-text"); }

  static QString topLine(Desk& desk) {
    return textOf(desk).cursorForPosition({40, 20}).block().text();
  }

  // The last headings of a chapter cannot come to the top.
  static bool shows(const QTextBrowser& text, const QString& heading) {
    QTextBlock block = text.document()->begin();
    while (block.isValid() && block.text() != heading) {
      block = block.next();
    }
    return block.isValid() && text.viewport()->rect().contains(text.cursorRect(QTextCursor(block)));
  }
};

DAYBOOK_TEST(HelpTest)

}  // namespace daybook::test

#include "help_test.moc"
