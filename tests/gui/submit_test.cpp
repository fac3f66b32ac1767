#include "tests/gui/desk.h"

namespace daybook::test {

class SubmitTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void postsACsvFileOnceHoweverOftenItIsSubmitted() {
    Desk desk;
    console::Prompt& prompt = offer(desk, "day.csv",
                                    "Receipt No,Item,Quantity,Price,Cashier\n"
                                    "1,A,2,1.10,A\n1,A,1,0.35,A\n2,A,3,19.99,B\n");
    desk.press("Submit");
    QTRY_COMPARE(prompt.notice().text(),
                 "The file has 2 transactions in 3 lines, worth £62.52.\n"
                 "2 accepted · 2 posted\n"
                 "Columns that were not used: Cashier");
    desk.press("Submit");
    QTRY_VERIFY(prompt.notice().text().contains("2 duplicates, not posted again"));
    desk.press("Close");
    QTRY_COMPARE(desk.cell("overview-totals", "sale", "Amount"), "£62.52");
  }

  void postsJsonLinesAndOwnsUpToWhatIsStuck() {
    Desk desk;
    console::Prompt& prompt = offer(desk, "day.jsonl", sale("S-1") + sale("S-2", "jam"));
    desk.press("Submit");
    QTRY_VERIFY(prompt.notice().text().endsWith("2 accepted · 1 posted · 1 stuck"));
  }

  void namesABadRowAndStoresNothing() {
    Desk desk;
    console::Prompt& prompt =
        offer(desk, "bad.csv", "Key,Item,Quantity,Price\nA,A,1,1\nB,A,two,1\n");
    QTRY_VERIFY(prompt.notice().text().contains("two"));
    QVERIFY2(prompt.notice().text().contains("3"), qPrintable(prompt.notice().text()));
    QCOMPARE(desk.call(protocol::GetStatus{}).totals.accepted, 0);
  }

  void saysThatAFileIsMissing() {
    Desk desk;
    desk.choose("Transactions", "Submit File…");
    console::Prompt& prompt = desk.prompt();
    desk.type(desk.folder() + "/gone.csv");
    QTRY_VERIFY(prompt.notice().text().contains("gone.csv"));
  }

  void cancelStopsAFileAndSubmittingAgainCompletesIt() {
    Desk desk;
    constexpr int count = 100'000;
    console::Prompt& prompt = offer(desk, "big.jsonl", sales("S-", count));
    desk.press("Submit");
    QTest::mouseClick(&prompt.cancelButton(), Qt::LeftButton);
    waitUntil([&] { return prompt.notice().text().startsWith("Cancelled"); }, "the cancel");
    QVERIFY(desk.call(protocol::GetStatus{}).totals.accepted < count);

    desk.press("Submit");
    waitUntil([&] { return prompt.notice().text().startsWith("The file has 100,000"); }, "the end");
    QCOMPARE(desk.call(protocol::Drain{}).amounts.posted.text, "250000.00");
  }

 private:
  static console::Prompt& offer(Desk& desk, const QString& name, const std::string& text) {
    desk.choose("Transactions", "Submit File…");
    console::Prompt& prompt = desk.prompt();
    desk.type(desk.writeFile(name, text));
    return prompt;
  }
};

DAYBOOK_TEST(SubmitTest)

}  // namespace daybook::test

#include "submit_test.moc"
