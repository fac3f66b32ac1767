#include "engine/tables/sample.h"

#include <QTest>

#include "engine/tables/text_source.h"
#include "tests/support/suite.h"

namespace daybook::tables {

class SampleTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void proposesAKindForEachColumn() {
    const Sample sample = sampleTable(
        memoryFile("Till report; April\n\n"
                   "ReceiptNo;Sold;Day;Item;Qty;Price;Weight;Gift;CustomerID;Shelf\n"
                   "1001;03.04.2011 08:26;20110403;Mug, blue;2;2,50 €;0,25;yes;17850,0;007\n"
                   "1001;03.04.2011 08:26;20110403;Pen;1;12 €;1,5;no;;012\n"
                   "1002;03.04.2011 09:00;20110403;Mug, blue;-1;2,125 €;2;no;13047,0;007\n"
                   "Total;;;;2;;;;;\n"),
        {});
    QStringList found;
    for (const SampledColumn& column : sample.columns) {
      found << QString::fromUtf8(nameOf(column.kind)) + (column.optional ? "?" : "");
    }
    QCOMPARE(found.join(' '),
             "text datetime date text integer money decimal boolean integer? text");
    QCOMPARE(sample.rows, 3);
    QCOMPARE(sample.columns[0].words, (std::vector<std::string>{"receipt", "no"}));
    QCOMPARE(sample.columns[0].distinct, 2);
    QCOMPARE(sample.columns[0].runs, 2);
    QCOMPARE(sample.columns[3].runs, 3);
    QCOMPARE(sample.columns[5].decimals, 3);
    QCOMPARE(sample.columns[5].unit, "€");
  }

  void aCodeIsNotTakenForMoney() {
    const Sample sample =
        sampleTable(memoryFile("SKU,Item,Bay,Paid\nTOP 1,CUP-01,BAY 2,5 CHF\n"), {});
    for (const SampledColumn& column : sample.columns) {
      QCOMPARE(column.kind, column.name == "Paid" ? FieldKind::money : FieldKind::text);
      QCOMPARE(column.unit, column.name == "Paid" ? "CHF" : "");
    }
  }
};
DAYBOOK_TEST(SampleTest)

}  // namespace daybook::tables

#include "sample_test.moc"
