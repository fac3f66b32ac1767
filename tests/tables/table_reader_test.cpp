#include "engine/tables/table_reader.h"

#include <QStringEncoder>
#include <QTest>

#include "engine/values/text.h"
#include "tests/support/suite.h"

namespace daybook::tables {
namespace {

using enum FieldKind;

const std::vector<WantedColumn> sale{{"item", text},
                                     {"quantity", integer},
                                     {"unit_price", money},
                                     {"sold_at", datetime},
                                     {"note", text, true}};

// The rows as "a|b|c" lines, or the errors after "! ".
QString readAll(const QByteArray& bytes, const std::vector<WantedColumn>& wanted = sale,
                const TableOptions& options = {.currency = "GBP"}) {
  const Descriptor file = memoryFile(bytes.toStdString());
  try {
    Problems problems;
    TableReader reader(file, wanted, options, problems);
    std::vector<std::string> rows;
    while (reader.next()) {
      rows.push_back(joined({reader.cells().begin(), reader.cells().end()}, "|"));
    }
    problems.throwIfAny();
    return QString::fromStdString(joined(rows, "\n"));
  } catch (const Error& error) {
    return "! " + QString::fromUtf8(error.what());
  }
}

QString readColumn(FieldKind kind, const QString& cells, const TableOptions& options) {
  return readAll(("sep=;\nx\n" + cells.split('|').join('\n')).toUtf8(), {{"x", kind}}, options)
      .replace('\n', '|');
}

const QByteArray header = "item,quantity,unit_price,sold_at,note\n";
const QByteArray first = "Café mug,2,13.75,2011-04-15 08:26:00,\n";
const QByteArray second = "\"7\"\" frame, oak\",-1,1250.5,2011-04-03 17:05:00,\"two\nlines\"\n";
const QByteArray clean = header + first + second;
const QString clean_rows =
    "Café mug|2|13.75|2011-04-15 08:26:00|\n7\" frame, oak|-1|1250.5|2011-04-03 "
    "17:05:00|two\nlines";

QByteArray encoded(const char* name, QStringConverter::Flags flags = {}) {
  return QStringEncoder(name, flags)(QString::fromUtf8(clean));
}

}  // namespace

class TableReaderTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyFormGivesTheSameRows_data() {
    QTest::addColumn<QByteArray>("file");
    const auto form = [](const char* name, const QByteArray& file) { QTest::newRow(name) << file; };
    const auto changed = [](const char* from, const char* to) {
      return QByteArray(clean).replace(from, to);
    };
    const auto separated = [&](const char* by) {
      return changed(",", by).replace(QByteArray("frame") + by, "frame,");
    };
    form("clean", clean);
    form("semicolons", separated(";"));
    form("tabs", separated("\t"));
    form("spaces around values", separated(" , "));
    form("no-break spaces around values", changed(",2,", ",\u00a02\u00a0,"));
    form("sep line", "sep=~\n" + separated("~"));
    form("CRLF", changed("\n", "\r\n"));
    form("CR", changed("\n", "\r"));
    form("no last line end", clean.chopped(1));
    form("UTF-8 mark", "\xef\xbb\xbf" + clean);
    form("UTF-16LE", encoded("UTF-16LE", QStringConverter::Flag::WriteBom));
    form("UTF-16BE", encoded("UTF-16BE", QStringConverter::Flag::WriteBom));
    form("title", "Sales, by item\nTill;3\n\n" + clean);
    form("empty rows", "\n" + header + ",,,,\n" + first + "  \n" + second + ",,\n\n");
    form("empty columns",
         header.chopped(1) + ",,\n" + first.chopped(1) + ",,\n" + second.chopped(1) + ",,\n");
    form("last empty cell left out", header + first.chopped(2) + "\n" + second);
    form("header spelling", "ITEM, Quantity ,Unit Price (£),SoldAt,note\n" + first + second);
    form("header repeated", header + first + "\xef\xbb\xbf" + header + second);
    form("separate accent", changed("é", "e\u0301"));
    form("currency", changed("13.75", "£13.75").replace("1250.5", "\"1,250.50 GBP\""));
    form("continental",
         "Note;Sold at;Till;Unit price;Quantity;Item\n;15.04.2011 8:26;1;13,75;2;Café mug\n"
         "\"two\nlines\";03.04.2011 17:05;1;1.250,50;1-;7\" frame, oak\n");
    form("American", changed("2011-04-15 08:26:00", "4/15/11 8:26 AM")
                         .replace("2011-04-03 17:05:00", "4/3/11 5:05 PM")
                         .replace(",-1,", ",(1),"));
  }
  void everyFormGivesTheSameRows() {
    QFETCH(QByteArray, file);
    QCOMPARE(readAll(file), clean_rows);
  }

  void theOptionNamesAnEncodingAndAMarkOverridesIt() {
    QCOMPARE(readAll(encoded("ISO-8859-1"), sale, {.encoding = "windows-1252"}), clean_rows);
    QCOMPARE(readAll(encoded("UTF-16LE"), sale, {.encoding = "utf-16le"}), clean_rows);
    QCOMPARE(readAll("\xef\xbb\xbf" + clean, sale, {.encoding = "windows-1252"}), clean_rows);
    QCOMPARE(readAll("x\n\x80 5", {{"x", money}}, {.encoding = "cp1252", .currency = "EUR"}), "5");
    QVERIFY(readAll(clean, sale, {.encoding = "klingon"}).contains("not a known encoding"));
  }

  void cellsBecomeCanonical_data() {
    QTest::addColumn<int>("kind");
    QTest::addColumn<QString>("cells");
    QTest::addColumn<QString>("expected");
    const auto row = [](FieldKind kind, const char* cells, const QString& expected) {
      QTest::addRow("%s %s", nameOf(kind).data(), cells)
          << static_cast<int>(kind) << cells << expected;
    };
    row(integer, "17850.0|0017|+3|-0|9007199254740993", "17850|17|3|0|9007199254740993");
    row(integer, "1,234|1,234,567", "1234|1234567");
    row(money, "1.234|2,5", "1234|2.5");
    row(money, "(5.00)|5.00-|-£5|£-5|(£5.00)|£ (5)|\u22125", "-5|-5|-5|-5|-5|-5|-5");
    row(money, "1 234,50|1\u202f234,5|,5|100,00", "1234.5|1234.5|0.5|100");
    row(money, "1'234.50|12,34,567.00|.05|-.50|2.55E+00", "1234.5|1234567|0.05|-0.5|2.55");
    row(decimal, "0,125|1,234", "0.125|1.234");
    row(decimal, "1e-05|2.5E+03", "0.00001|2500");
    row(boolean, "Yes|n|TRUE|0", "true|false|true|false");
    row(text, "0017|=\"0017\"|=SUM(A1)|1,234", "0017|0017|=SUM(A1)|1,234");
    row(date, "03/04/2011|13/04/2011", "2011-04-03|2011-04-13");
    row(date, "03/04/2011|04/13/2011", "2011-03-04|2011-04-13");
    row(date, "04/04/2011|2011/4/3|20110403", "2011-04-04|2011-04-03|2011-04-03");
    row(date, "3-Apr-11|April 3rd, 2011|Sun, 3 Apr 2011 23:59|3. März 2011",
        "2011-04-03|2011-04-03|2011-04-03|2011-03-03");
    row(datetime, "2011-04-03|2011-04-03T00:05:06.50Z|3 Apr 2011 12:05 am|2011-04-03 8:00 +0130",
        "2011-04-03 00:00:00|2011-04-03 00:05:06.5Z|2011-04-03 00:05:00|2011-04-03 08:00:00+01:30");

    const auto refused = [&](FieldKind kind, const char* cells, int at, const QString& why) {
      row(kind, cells, QString("! row %1, column \"x\": ").arg(at) + why);
    };
    refused(money, "1,234|2,5", 3, "\"1.234\" has more than 2 decimals");
    refused(integer, "1,234", 3,
            "nothing in the file shows how to read \"1,234\"; give "
            "--decimal-mark point for 1234 or --decimal-mark comma for 1.234");
    refused(date, "03/04/2011|05/04/2011", 3,
            "nothing in the file shows how to read \"03/04/2011\"; give "
            "--date-order dmy for 2011-04-03 or --date-order mdy for 2011-03-04");
    refused(date, "24-01-31", 3, "nothing in the file shows");
    refused(money, "2.50|2,50", 4, R"("2,50" has another decimal mark than "2.50" in row 3)");
    refused(date, "13/04/2011|04/13/2011", 4, "\"04/13/2011\" has another order");
    refused(integer, "6.93E+12", 3, "\"6.93E+12\" is a spreadsheet's scientific");
    refused(text, "6,93E+12", 3, "\"6,93E+12\" is a spreadsheet's scientific");
    refused(money, "1.2E+04", 3, "\"1.2E+04\" is a spreadsheet's scientific");
    refused(money, "$5", 3, R"("$5" is not a number: "$" is not the site's currency)");
    refused(integer, "2.5", 3, "\"2.5\" is not a whole number");
    refused(integer, "9223372036854775808", 3, "\"9223372036854775808\" is too large");
    refused(date, "40513", 3, "\"40513\" is not a date, but may be a spreadsheet");
    for (const char* bad : {"1,23,4", "1 2", "(5", "--5", "(-5)", "5%", "n/a", "1.2.3", "12-13"}) {
      refused(money, bad, 3, QString("\"%1\" is not a number").arg(bad));
    }
    for (const char* bad : {"2011-02-30", "2011-04-03 24:00", "2011-04-03 13:00 pm", "Apr 2011"}) {
      refused(datetime, bad, 3, QString("\"%1\" is not a date").arg(bad));
    }
  }
  void cellsBecomeCanonical() {
    QFETCH(int, kind);
    QFETCH(QString, cells);
    QFETCH(QString, expected);
    const QString found = readColumn(static_cast<FieldKind>(kind), cells, {.currency = "GBP"});
    QCOMPARE(expected.startsWith('!') ? found.left(expected.size()) : found, expected);
  }

  void anOptionSettlesAColumnAndHoldsForAllOfIt() {
    QCOMPARE(readColumn(date, "03/04/2011", {.date_order = DateOrder::mdy}), "2011-03-04");
    QCOMPARE(readColumn(date, "24-01-31", {.date_order = DateOrder::ymd}), "2024-01-31");
    QCOMPARE(readColumn(decimal, "1,234", {.decimal_mark = DecimalMark::comma}), "1.234");
    QVERIFY(readColumn(money, "2.5", {.decimal_mark = DecimalMark::comma})
                .contains("than --decimal-mark comma"));
  }

  void anOpenColumnIsReportedOnce() {
    QCOMPARE(readColumn(date, "03/04/2011|05/04/2011|06/04/2011", {}).count("nothing in"), 1);
  }

  void aColumnThatShowsNothingFollowsTheOthers() {
    const std::vector<WantedColumn> wanted{{"a", integer}, {"b", money}};
    QCOMPARE(readAll("a;b\n1.000;2,50\n", wanted), "1000|2.5");
    QCOMPARE(readAll("a;b\n1.000;2.50\n", wanted), "1|2.5");
    QVERIFY(readAll("a,b\n1,1.200\n", wanted).contains("--decimal-mark"));
    QCOMPARE(readAll("a,b\n1,1.200\n", wanted, {.money_decimals = 3}), "1|1.2");
  }

  void theLastRowOfALongFileSettlesTheFirst() {
    const QByteArray rows = QByteArray("03/04/2011,\"é\r\né\"\r\n").repeated(30'000);
    const std::vector<WantedColumn> wanted{{"day", date}, {"note", text}};
    QCOMPARE(readAll("day,note\r\n" + rows + "04/13/2011,x", wanted),
             QString("2011-03-04|é\né\n").repeated(30'000) + "2011-04-13|x");
    QVERIFY(readAll("day,note\r\n" + rows + "x,x", wanted).contains("row 30002, column \"day\""));
    QVERIFY(readAll("day,note\r\n" + rows + "\xe9,x", wanted).contains("line 60002 is not UTF-8"));
  }

  void faultsAreNamed_data() {
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<QString>("message");
    const auto fault = [](const char* name, const QByteArray& file, const char* message) {
      QTest::newRow(name) << file << message;
    };
    fault("empty", "", "the file is empty");
    fault("Latin-1", encoded("ISO-8859-1"),
          "line 2 is not UTF-8 text; save the file as UTF-8, or "
          "name its encoding, as in --encoding");
    fault("UTF-16 with no mark", QStringEncoder("UTF-16LE")(QString(header)),
          "--encoding UTF-16LE");
    fault("cut within a character", header + first.chopped(1) + "\xc3", "line 2 ends within");
    fault("workbook", "PK\x03\x04....", "save it as \"CSV UTF-8\"");
    fault("old workbook", "\xd0\xcf\x11\xe0....", "save it as \"CSV UTF-8\"");
    fault("missing column", "item,qty,unit_price,sold_at\n",
          R"(no column for "quantity"; the header, in row 1, has "item", "qty")");
    fault("column twice", "item,Quantity,unit_price,sold_at,QUANTITY\n",
          "columns 2 and 5 are both");
    fault("required", header + ",1,1,2011-04-15,\n", "row 2, column \"item\": a value is required");
    fault("totals", clean + "Total,1,1264.25,,\n", "row 4 is a totals row");
    fault("totals with a date", clean + "Grand total:,1,,2011-04-15,\n", "row 4 is a totals row");
    fault("totals with no label", clean + ",1,1264.25,,\n", "row 4 is a totals row");
    fault("open quote", header + first + "\"mug,1,1,2011-04-15,\n" + first,
          "row 3 has a quote that is never closed");
    fault("lost quote", header + "\"mug,1,1,2011-04-15,\n" + second, "row 2 has a quoted value");
    fault("footer", clean + "End of report\n", "row 4 has nothing but");
    fault("one column wrong throughout",
          header + QByteArray("a,x,1,2011-04-15,\n").repeated(50) + "a,1,y,2011-04-15,\n",
          "row 52");
    fault("extra value", header + "mug, blue,1,1,2011-04-15,x\n", "row 2 has 6 values");
    fault("cut short", header + first + "mug,1,1,2011-04-1", "row 3 stops after 4 of 5");
    fault("data above the header", first + header + second, "row 1 looks like data");
    fault("endless row", header + "\"" + QByteArray(5 << 20, 'x'), "row 2 is longer than 4 MiB");
    fault("endless columns", header + QByteArray(1 << 20, ','), "row 2 has more than 16,384");
  }
  void faultsAreNamed() {
    QFETCH(QByteArray, file);
    QFETCH(QString, message);
    const QString found = readAll(file);
    QVERIFY2(found.startsWith('!') && found.contains(message), qPrintable(found.left(300)));
  }

  void anUnquotedThousandsCommaIsNotReadAsTwoValues() {
    const std::vector<WantedColumn> wanted{{"item", text}, {"price", money}, {"note", text, true}};
    QVERIFY(readAll("item,price,note\na,5,\nb,1,234,\n", wanted).contains("row 3 has 4 values"));
  }

  void aFirmNamedTotalIsNoTotalsRow() {
    const std::vector<WantedColumn> wanted{{"firm", text}, {"amount", money}};
    QCOMPARE(readAll("firm,amount\nEsso,5\nTotal,7\nBP,1\n", wanted), "Esso|5\nTotal|7\nBP|1");
    QVERIFY(readAll("firm,amount\nEsso,5\nTotal,5\n", wanted).contains("row 3 is a totals row"));
    QVERIFY(
        readAll(clean + "Total,3,2.5,2011-04-15,\n").endsWith("Total|3|2.5|2011-04-15 00:00:00|"));
  }

  void errorsComeAsAList() {
    QCOMPARE(readAll(header + "a,x,y,2011-04-15,\n\n" + first + "b,1,1,soon,\n").split('\n'),
             QStringList({"! row 2, column \"quantity\": \"x\" is not a number",
                          "row 2, column \"unit_price\": \"y\" is not a number",
                          "row 5, column \"sold_at\": \"soon\" is not a date such as 2011-04-15, "
                          "15/04/2011 or 15 Apr 2011 08:26"}));
  }

  void itTellsHowEachColumnWasRead() {
    const Descriptor file = memoryFile("Till;Price;Day\n1;2,5;13/04/2011\n");
    Problems problems;
    TableReader reader(file, {{"day", date}, {"price", money}, {"note", text, true}}, {}, problems);
    QVERIFY(reader.next());
    QCOMPARE(reader.columns()[0].position(), 2);
    QCOMPARE(reader.columns()[0].conventions(), only(DateOrder::dmy));
    QCOMPARE(reader.columns()[1].conventions(), only(DecimalMark::comma));
    QVERIFY(!reader.columns()[2].position());
    QCOMPARE(reader.ignoredColumns(), std::vector<std::string>{"Till"});
  }
};
DAYBOOK_TEST(TableReaderTest)

}  // namespace daybook::tables

#include "table_reader_test.moc"
