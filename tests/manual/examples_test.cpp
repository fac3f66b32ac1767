// The manual's examples, run as they are written.
#include <QJsonDocument>
#include <QTest>

#include <map>

#include "tests/manual/reader.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

QString beginningOf(const QString& page) {
  static const QMap<QString, QString> special{
      {"README.md", "begin_with_nothing"},        {"docs/definitions.md", "begin_with_nothing"},
      {"docs/operator.md", "begin_in_demo"},      {"docs/supervisor.md", "begin_in_demo"},
      {"docs/support.md", "begin_in_demo"},       {"docs/administrator.md", "begin_in_demo"},
      {"docs/access.md", "begin_in_served_shop"}, {"docs/http.md", "begin_in_served_shop"}};
  return special.value(page, "begin_in_shop");
}

}  // namespace

class ExamplesTest : public QObject {
  Q_OBJECT

  // All at once, because the demo's close spends most of its time asleep.
  std::map<QString, Reader> readers_;

 private Q_SLOTS:
  void initTestCase() {
    for (const QString& path : allPages()) {
      readers_.try_emplace(path, Page(path), beginningOf(path));
    }
  }

  void eachPageWorksAsItShows() {
    bool all_work = true;
    for (auto& [path, reader] : readers_) {
      // A failure's own message would be cut short.
      if (const QString faults = reader.finish(); !faults.isEmpty()) {
        qWarning().noquote() << faults;
        all_work = false;
      }
    }
    QVERIFY(all_work);
  }

  void noBlockEscapesByItsFence() {
    const QStringList known{"sh", "text", "toml", "sql", "json", "python", "c", "cpp", "ini"};
    for (const QString& path : allPages()) {
      const Page page(path);
      QVERIFY2(!page.prose.contains("```"), qPrintable(path + " has a fence that is not read"));
      for (const Block& block : page.blocks) {
        const QString place = QString("%1:%2").arg(path).arg(block.line);
        QVERIFY2(known.contains(block.language), qPrintable(place));
        QVERIFY2(block.language != "json" || !QJsonDocument::fromJson(block.text.toUtf8()).isNull(),
                 qPrintable(place));
      }
    }
  }

  void aWrongExampleIsCaught_data() {
    QTest::addColumn<QString>("language");
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("fault");
    QTest::newRow("command") << "sh"
                             << "daybookctl stats\ntrue\n"
                             << "status 2";
    QTest::newRow("status") << "sh"
                            << "daybookctl verify  # exits with 1\n"
                            << "failed";
    QTest::newRow("output") << "sh"
                            << "echo 6 posted\n"
                            << "printed this instead";
    QTest::newRow("key") << "toml"
                         << "[queue.sales]\nworker = 2\n"
                         << "queue.sales.worker";
  }
  void aWrongExampleIsCaught() {
    QFETCH(const QString, language);
    QFETCH(const QString, text);
    QFETCH(const QString, fault);
    Page page("README.md");
    page.blocks = {{.line = 7, .language = language, .text = text, .output = "5 …\n"}};
    const QString faults = Reader(page, "begin_in_shop").finish();
    QVERIFY2(faults.contains("README.md:7: ") && faults.contains(fault), qPrintable(faults));
  }
};
DAYBOOK_TEST(ExamplesTest)

}  // namespace daybook::test

#include "examples_test.moc"
