#include <QTest>

#include <random>

#include "engine/posting/json_splitter.h"
#include "engine/values/money.h"
#include "engine/values/number.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {
namespace {

Files everyKindOfField() {
  return Shop{.more = R"([type.all]
queue = "sales"
program = "none"
fields = { t = "text?", i = "integer?", m = "money?", d = "decimal?", b = "boolean?", day = "date?", at = "datetime?" }
[program.none]
sql = "none.sql")",
              .extra = {{"none.sql", "-- nothing to do"}}}
      .files();
}

std::string withData(const std::string& data) {
  return R"({"type":"all","key":"k","data":{)" + data + "}}";
}

}  // namespace

class ValidationTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aValueIsStoredInPlainForm_data() {
    QTest::addColumn<QString>("given");
    QTest::addColumn<QString>("stored");
    const auto row = [](const char* given, const char* stored) {
      QTest::newRow(given) << given << stored;
    };
    row(R"("i":17850.0)", R"("i":17850,)");
    row(R"("i":"-0017")", R"("i":-17,)");
    row(R"("i":1e3)", R"("i":1000,)");
    row(R"("m":19.99)", R"("m":"19.99")");
    row(R"("m":"-0.500")", R"("m":"-0.50")");
    row(R"("d":"0.10")", R"("d":0.1,)");
    row(R"("t":85123)", R"("t":"85123")");
    row(R"("t":"é\"\n<b>")", R"("t":"é\"\n<b>")");
    row(R"("\u0074":"x")", R"("t":"x")");
    row(R"("b":"1")", R"("b":true)");
    row(R"("at":"2010-12-01T08:26")", R"("at":"2010-12-01 08:26:00")");
    row(R"("day":"")", R"("day":null)");
  }
  void aValueIsStoredInPlainForm() {
    QFETCH(QString, given);
    QFETCH(QString, stored);
    const TestSite site(everyKindOfField());
    site.call(protocol::CancelMonitor{"sales"});
    site.submit(withData(given.toStdString()));
    site.call(protocol::InitiateMonitor{"sales"});
    site.drain();
    VERIFY_CONTAINS(site.sql("SELECT data FROM daybook_register"), stored.toStdString());
  }

  void aBadTransactionIsRefusedByPlaceAndCause_data() {
    QTest::addColumn<QByteArray>("json");
    QTest::addColumn<QString>("error");
    const auto row = [](const std::string& json, const char* error) {
      QTest::newRow(error) << QByteArray::fromStdString(json) << error;
    };
    row(withData(R"("m":2.555)"), "invalid: line 2: m: ");
    row(withData(R"("i":1.5)"), "invalid: line 2: i: ");
    row(withData(R"("i":9223372036854775808)"), "line 2: i: ");
    row(withData(R"("i":"6.93E+12")"), "2: i: ");
    row(withData(R"("i":true)"), "i: must be integer");
    row(withData(R"("b":tru)"), "b: not valid JSON");
    row(withData(R"("day":"2026-02-30")"), "day: \"2026-02-30\" is not a date");
    row(withData(R"("t":"a\u0000")"), "t: text cannot have a NUL");
    row(withData(R"("t":[1])"), "t: must be one value");
    row(withData(R"("t":"a","t":"b")"), "t: is given twice");
    row(withData(R"("tt":1)"), "\"tt\" is not a field of all");
    row(withData("\"t\":\"\xa3\""), "it is not UTF-8");
    row(withData(R"("t":1,)"), "line 2: not valid JSON");
    row(R"({"type":"sale","key":"k","data":[{"item":"A","quantity":1,"price":1},{}]})",
        "data[1]: item: is required");
    row(R"({"type":"sale","key":"k","data":[]})", "data: needs at least one line");
    row(R"({"type":"sales","key":"k","data":{}})", "there is no type \"sales\"");
    row(R"({"type":"all","data":{}})", "key: is required");
    row(R"({"type":"all","key":"-rf","data":{}})", "must not start with a hyphen");
    row(R"({"type":"all","key":"a\tb","data":{}})", "or have a control character");
    row(R"({"type":"all","key":"k","t":"x"})", "fields go within data");
    row(R"({"type":"all","key":"k","data":{)", "it ends before this transaction is closed");
    row("[" + withData("") + ",]", "expected a transaction");
    row(R"({"type":"all","key":")" + std::string(256, 'k') + R"(","data":{}})",
        "too_large: line 2: key: ");
    row(withData("\"t\":" + std::string(70, '[')), "too_large: line 2: JSON may be nested 64");
    row(withData(R"("t":")" + std::string(5 << 20, 'x') + '"'),
        "too_large: line 2: a transaction may be 4 MiB");
    std::string lines = "{}";
    for (int line = 0; line < 20'000; ++line) {
      lines += ",{}";
    }
    row(R"({"type":"all","key":"k","data":[)" + lines + "]}", "20,000 lines at most");
  }
  void aBadTransactionIsRefusedByPlaceAndCause() {
    QFETCH(QByteArray, json);
    QFETCH(QString, error);
    const TestSite site(everyKindOfField());
    VERIFY_CONTAINS(errorOf([&] { site.submit(sale("good") + json.toStdString()); }),
                    error.toStdString());
    QCOMPARE(site.status().totals.accepted, 0);
  }

  void aGroupOnAKeyedQueueHasOneOrderKey() {
    const TestSite site(Shop{.queue = R"(order = "keyed")"}.files());
    VERIFY_CONTAINS(errorOf([&] {
                      site.submit(R"({"type":"sale","key":"k","data":[
                          {"item":"A","quantity":1,"price":1},{"item":"B","quantity":1,"price":1}]})");
                    }),
                    "item: decides the order");
  }

  void jsonIsSplitTheSameWhereverItsPartsEnd() {
    const std::string text = "\xef\xbb\xbf[\r\n{\"a\":\"}\\\"\"},\n {\n\"b\":[{}]}]\n{}";
    for (std::size_t cut = 3; cut <= text.size(); ++cut) {
      std::string found;
      const auto each = [&](std::string_view object, std::int64_t line) {
        found += fmt::format("{}{}", line, object);
      };
      JsonSplitter splitter;
      splitter.feed(text.substr(0, cut), false, each);
      splitter.feed(text.substr(cut), true, each);
      COMPARE_TEXT(found, "2{\"a\":\"}\\\"\"}3{\n\"b\":[{}]}5{}");
    }
  }

  void moneyComesBackAsItWentOut() {
    std::mt19937_64 random(20260302);  // NOLINT(cert-msc51-cpp): seeded on purpose
    for (int round = 0; round < 20'000; ++round) {
      const auto minor = static_cast<std::int64_t>(random()) >> (random() % 64);
      const int decimals = static_cast<int>(random() % 10);
      QCOMPARE(parseScaled(formatMoney(minor, decimals), decimals), minor);
    }
  }
};
DAYBOOK_TEST(ValidationTest)

}  // namespace daybook::test

#include "validation_test.moc"
