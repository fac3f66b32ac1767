#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTest>

#include <random>

#include "models/tables/keyed_table.h"
#include "models/tables/sheet.h"
#include "tests/support/suite.h"
#include "views/theme/lettering.h"
#include "views/theme/theme.h"

namespace daybook::test {

class ModelsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void moneyKeepsEveryDigitInAnyLocale() {
    const console::Format british("GBP", TimeZone(), QLocale("en_GB"));
    QCOMPARE(british.money({"90071992547409.93"}), "£90,071,992,547,409.93");
    QCOMPARE(british.money({"-0.001"}), "-£0.001");
    QCOMPARE(british.money({"123456789012345678901234.50"}), "£123,456,789,012,345,678,901,234.50");
    const console::Format german("EUR", TimeZone(), QLocale("de_DE"));
    QCOMPARE(german.money({"1234.50"}), "1.234,50\u00a0€");
    QCOMPARE(protocol::sum({"92233720368547758.07"}, {"0.03"}).text, "92233720368547758.10");
    QCOMPARE(protocol::sum({"0.10"}, {"-0.30"}).text, "-0.20");
  }

  void timesAreTheSitesOwn() {
    const Instant instant = DateTime::parse("2026-07-01T23:59:00Z").instant();
    QCOMPARE(console::Format("NZD", TimeZone("Pacific/Auckland")).exact(instant),
             "2 Jul 2026 11:59:00.000");
  }

  void textCannotBecomeAFormulaOrMarkup() {
    const console::Sheet sheet{
        {{"A"}, {"B"}, {"C"}},
        {{{" =SUM(A1)"}, {"a,\"b\""}, {.text = "-£1.50", .exact = "-1.50"}}}};
    QCOMPARE(console::delimited(sheet, ','), "A,B,C\n' =SUM(A1),\"a,\"\"b\"\"\",-1.50\n");
    QVERIFY(console::plainToolTip("<img src=x>").contains("&lt;img src=x&gt;"));
  }

  void tabularDigitsLineUp() {
    const QFont font = console::fontFor(console::TextStyle::body);
    QCOMPARE(console::textWidth(font, "£1,111.11", console::Digits::tabular),
             console::textWidth(font, "£8,040.96", console::Digits::tabular));
  }

  void aLiveTableFollowsRandomListsByRow() {
    Names table = names();
    const QAbstractItemModelTester tester(&table);
    const QSignalSpy resets(&table, &Names::modelReset);
    std::mt19937 random(7);
    std::vector<QString> all{"a", "b", "c", "d", "e", "f", "g", "h"};
    for (int round = 0; round < 300; ++round) {
      const QPersistentModelIndex marked = table.index(0, 0);
      const QString name = marked.data().toString();
      std::ranges::shuffle(all, random);
      const std::vector<QString> fresh(all.begin(), all.begin() + static_cast<int>(random() % 9));
      table.update(fresh);
      QCOMPARE(table.rows(), fresh);
      QCOMPARE(marked.row(), table.find(name));
    }
    QCOMPARE(resets.count(), 0);
  }

  void noRowMovesUnderThePointer() {
    Names table = names();
    table.update({"a", "b", "c"});
    table.setHeld(true);
    table.update({"d", "c", "b"});
    QCOMPARE(table.rows(), std::vector<QString>({"a", "b", "c"}));
    QVERIFY(table.gone(0));
    table.setHeld(false);
    QCOMPARE(table.rows(), std::vector<QString>({"d", "c", "b"}));
  }

 private:
  using Names = console::KeyedTable<QString>;

  static Names names() {
    return {[](const QString& name) { return name; },
            {{"Name", console::ColumnKind::label,
              [](const QString& name) { return console::Cell{name}; }}},
            nullptr};
  }
};

DAYBOOK_TEST(ModelsTest)

}  // namespace daybook::test

#include "models_test.moc"
