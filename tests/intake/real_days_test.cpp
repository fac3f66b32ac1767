#include <QFile>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

#include "engine/templates/templates.h"
#include "engine/values/text.h"
#include "tests/intake/files.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

const protocol::FileOptions by_invoice{.group_by = {"InvoiceNo"}};

Files retailSite() {
  return written([](const auto& folder) { return writeTemplate("retail", folder); });
}

// Empty if the data, which is not part of the project, is absent.
QString realDay(const QString& date) {
  QFile file(DAYBOOK_REAL_DATA "/" + date + ".csv");
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString replaced(QString text, const char* pattern, const QString& by) {
  return text.replace(QRegularExpression(pattern), by);
}

}  // namespace

class RealDaysTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void init() {
    if (realDay("2010-12-01").isEmpty()) {
      QSKIP("the real trading days are not here");
    }
  }

  void eachDayGivesItsFigures_data() {
    QTest::addColumn<QString>("figures");
    QTest::newRow("2010-12-01") << "3108 143 0 58635.560 1351|-26814 98|46051260";
    QTest::newRow("2010-12-02") << "2109 167 0 46207.280 934|-21023 117|45775430";
    QTest::newRow("2010-12-03") << "2202 108 0 45620.460 1156|-14830 55|22598460";
    QTest::newRow("2011-04-15") << "1483 57 0 28327.131 719|-12726 40|18014491";
    QTest::newRow("2011-08-12") << "1122 61 2 32173.600 717|-11960 42|17912420";
  }
  void eachDayGivesItsFigures() {
    QFETCH(QString, figures);
    const TestSite site(retailSite());
    const std::string day = realDay(QTest::currentDataTag()).toStdString();
    const auto result = submitText(site, day, by_invoice);
    COMPARE_TEXT(fmt::format("{} {} {} {} {} {}", result.lines, result.accepted, result.stuck,
                             site.status().amounts.posted.text,
                             site.sql("SELECT count(*), sum(on_hand) FROM item"),
                             site.sql("SELECT count(*), sum(balance) FROM customer")),
                 figures.toStdString());
    QCOMPARE(submitText(site, day, by_invoice).duplicates, result.accepted);
  }

  void everyFormOfADayIsAllDuplicates() {
    const TestSite site(retailSite());
    const QString day = realDay("2011-04-15");
    submitText(site, day.toStdString(), by_invoice);

    const char* separator = R"("[^"]*"(*SKIP)(*F)|,)";
    const char* date = R"((\d{4})-(\d\d)-(\d\d) (\d\d:\d\d):00)";
    const char* negative = R"(,-(\d+),)";
    const QString semicolons = replaced(day, separator, ";");
    const std::vector<QByteArray> forms{
        replaced(day, separator, "\t").toUtf8(),
        replaced(day, separator, " , ").toUtf8(),
        ("sep=;\n" + semicolons).toUtf8(),
        replaced(semicolons, R"((?<=;)(\d+)\.(\d+)(?=;))", "\\1,\\2").toUtf8(),
        replaced(day, "\n", ",,\r\n,,,\r\n").toUtf8(),
        replaced(day, "\n", "\r").toUtf8(),
        QStringEncoder("UTF-16LE", QStringConverter::Flag::WriteBom)(day),
        ("Sales, April\n\n" + replaced(day, "UnitPrice", "UNIT PRICE")).toUtf8(),
        replaced(day, ":00,", ":00,£").toUtf8(),
        replaced(day, negative, ",(\\1),").toUtf8(),
        replaced(day, negative, ",\\1-,").toUtf8(),
        replaced(day, R"(,(\d\d)(\d{3})\.0,)", R"(,"\1,\2",)").toUtf8(),
        replaced(day, date, R"(\3/\2/\1 \4)").toUtf8(),
        replaced(day, date, R"(\2/\3/\1 \4)").toUtf8(),
        replaced(day, date, R"(\3 Apr \1 \4)").toUtf8()};
    for (const QByteArray& form : forms) {
      QVERIFY2(form != day.toUtf8(), qPrintable(QString::number(&form - forms.data())));
      QCOMPARE(submitText(site, form.toStdString(), by_invoice).duplicates, 57);
    }
  }
};
DAYBOOK_TEST(RealDaysTest)

}  // namespace daybook::test

#include "real_days_test.moc"
