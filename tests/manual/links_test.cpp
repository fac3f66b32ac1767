// Whatever the manual points to is there.
#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include "tests/manual/page.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

QString withoutCode(QString prose) {
  return prose.remove(QRegularExpression("`[^`]*`"));
}

bool isInRepository(const QString& path) {
  return QFileInfo::exists(sourceFolder() + '/' + path);
}

bool resolves(const Page& from, const QString& target) {
  const QString file = target.section('#', 0, 0);
  const QString path =
      file.isEmpty() ? from.path : QDir::cleanPath(QFileInfo(from.path).path() + '/' + file);
  return !path.startsWith("..") && isInRepository(path) &&
         (!target.contains('#') || Page(path).anchors().contains(target.section('#', 1)));
}

}  // namespace

class LinksTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("path");
    for (const QString& path : allPages()) {
      QTest::newRow(qPrintable(path)) << path;
    }
  }

  void linksAnchorsAndImagesResolve() {
    QFETCH_GLOBAL(const QString, path);
    const Page page(path);
    const QRegularExpression link(R"(\]\((?!https://)([^)]*)\))");
    QStringList broken;
    for (const QRegularExpressionMatch& found : link.globalMatch(withoutCode(page.prose))) {
      if (!resolves(page, found.captured(1))) {
        broken << found.captured(1);
      }
    }
    QCOMPARE(broken.join(' '), "");
  }

  void theSourcesThatItNamesExist() {
    QFETCH_GLOBAL(const QString, path);
    const QRegularExpression source(
        R"(`((?:app|cmake|demo|engine|examples|models|packaging|resources|scripts|tests|views)/[\w./-]*)[` ])");
    QStringList missing;
    for (const QRegularExpressionMatch& found : source.globalMatch(Page(path).prose)) {
      if (!isInRepository(found.captured(1))) {
        missing << found.captured(1);
      }
    }
    QCOMPARE(missing.join(' '), "");
  }

  void theReadmeLeadsToIt() {
    QFETCH_GLOBAL(const QString, path);
    QVERIFY(path == "README.md" || Page("README.md").prose.contains("](" + path + ')'));
  }

  // The console's help could not show it.
  void itHasNoHtml() {
    QFETCH_GLOBAL(const QString, path);
    const QRegularExpression tag("<[a-zA-Z/!][^>]*>");
    QCOMPARE(tag.match(withoutCode(Page(path).prose)).captured(), "");
  }
};
DAYBOOK_TEST(LinksTest)

}  // namespace daybook::test

#include "links_test.moc"
