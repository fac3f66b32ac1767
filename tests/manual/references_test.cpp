// The manual's references are complete, and its quotations of the code are true.
#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

#include "tests/manual/page.h"
#include "tests/support/command_site.h"
#include "tests/support/suite.h"

namespace daybook::test {
namespace {

// Each key that the engine asks a Section for by name.
QSet<QString> keysOfDefinitions() {
  const QRegularExpression getter(
      R"re((?:\.(?:has|text|requiredText|texts|integer|flag|duration|date|timeOfDay|choice<[\w:]+>)re"
      R"re(|table|namedTables|listedTables)\(|reference\(\w+, )"(\w+)")re");
  QSet<QString> keys;
  for (QDirIterator file(sourceFolder() + "/engine", {"*.cpp"}, QDir::Files,
                         QDirIterator::Subdirectories);
       file.hasNext();) {
    const QString code = contentsOf(file.next());
    if (code.contains("Section")) {
      for (const QRegularExpressionMatch& found : getter.globalMatch(code)) {
        keys << found.captured(1);
      }
    }
  }
  return keys;
}

// As docs/http.md lists an operation.
QString rowOf(const QString& method, const QString& path, const QJsonValue& operation) {
  const QJsonArray roles = operation["x-roles"].toArray();
  QString needs = roles.isEmpty() ? "owner" : roles.first().toString();
  if (roles.contains("sender") && roles.contains("viewer")) {
    needs = operation["security"].isArray() ? "no token" : "any role";
  }
  return QString("| `%1 %2` | %3 | %4 |")
      .arg(method.toUpper(), path, needs, operation["summary"].toString());
}

QString linesOf(const QSet<QString>& lines) {
  return '\n' + lines.values().join('\n');
}

}  // namespace

class ReferencesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void definitionsNameEveryKey() {
    const QSet<QString> keys = keysOfDefinitions();
    QVERIFY(keys.contains("money_decimals") && keys.contains("link_silence"));
    const QString prose = Page("docs/definitions.md").prose;
    QSet<QString> missing = keys;
    missing.removeIf([&](const QString& key) {
      return prose.contains(QRegularExpression(R"(`(\[+([\w.]+\.)?)?)" + key + R"([`.\]])"));
    });
    QVERIFY2(missing.isEmpty(), qPrintable(linesOf(missing)));
  }

  void httpListsEveryOperation() {
    const CommandSite site;
    site.init();
    const auto engine = site.serve();
    const Ended curl = runProgram({.program = "curl",
                                   .arguments = {"--silent", "--noproxy", "*", "--unix-socket",
                                                 "daybook.sock", "http://localhost/openapi.json"},
                                   .folder = site.folder()});
    const QJsonObject paths = curl.succeeded().json()["paths"].toObject();
    QSet<QString> served;
    for (const QString& path : paths.keys()) {
      for (const QString& method : paths[path].toObject().keys()) {
        served << rowOf(method, path, paths[path][method]);
      }
    }
    const QStringList rows = Page("docs/http.md")
                                 .prose.section("## Every operation", 1)
                                 .split('\n')
                                 .filter(QRegularExpression(R"(^\| `)"));
    const QSet<QString> listed(rows.begin(), rows.end());
    QVERIFY(!served.isEmpty());
    QVERIFY2(listed == served, qPrintable("add:" + linesOf(served - listed) +
                                          "\nremove:" + linesOf(listed - served)));
  }

  void quotedCodeIsInItsFile() {
    int quotations = 0;
    for (const QString& path : allPages()) {
      for (const Block& block : Page(path).blocks) {
        if (block.language == "cpp" && !block.file.isEmpty()) {
          ++quotations;
          QVERIFY2(shows("…\n" + block.text.section('\n', 1) + "…\n",
                         contentsOf(sourceFolder() + '/' + block.file)),
                   qPrintable(QString("%1:%2").arg(path).arg(block.line)));
        }
      }
    }
    QVERIFY(quotations > 0);
  }
};
DAYBOOK_TEST(ReferencesTest)

}  // namespace daybook::test

#include "references_test.moc"
