#include "tests/manual/page.h"

#include <QDir>
#include <QRegularExpression>

#include "tests/support/program.h"

namespace daybook::test {
namespace {

QString fileNamedIn(const QString& text) {
  static const QRegularExpression comment(R"(^(?:#|--|//) ([\w/-]+\.\w+)\n)");
  return comment.match(text).captured(1);
}

// The lines that are not blank, with single spaces and one date for every date.
QStringList plainLines(QString text) {
  static const QRegularExpression date(R"(\d{4}-\d\d-\d\d)");
  QStringList lines = text.replace(date, "DATE").split('\n');
  for (QString& line : lines) {
    line = line.simplified();
  }
  lines.removeAll(QString());
  return lines;
}

}  // namespace

Page::Page(QString file) : path(std::move(file)) {
  static const QRegularExpression fenced(
      R"(^ *```(\S*)( not-run)?\n(.*?)^ *```$)",
      QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption);
  const QString whole = contentsOf(sourceFolder() + '/' + path);
  qsizetype end = 0;
  for (const QRegularExpressionMatch& found : fenced.globalMatch(whole)) {
    const QString between = whole.mid(end, found.capturedStart() - end);
    prose += between;
    end = found.capturedEnd();
    const QString text = found.captured(3);
    if (found.captured(1) == "text" && between.trimmed().isEmpty() && !blocks.empty() &&
        blocks.back().language == "sh") {
      blocks.back().output = text;
    } else {
      blocks.push_back({.line = static_cast<int>(whole.left(found.capturedStart()).count('\n')) + 1,
                        .language = found.captured(1),
                        .not_run = found.hasCaptured(2),
                        .text = text,
                        .file = fileNamedIn(text)});
    }
  }
  prose += whole.mid(end);
}

QStringList Page::anchors() const {
  static const QRegularExpression heading("^#+ (.*)$", QRegularExpression::MultilineOption);
  static const QRegularExpression punctuation(R"([^\w -])",
                                              QRegularExpression::UseUnicodePropertiesOption);
  QStringList plain;
  QStringList all;
  for (const QRegularExpressionMatch& found : heading.globalMatch(prose)) {
    const QString anchor = found.captured(1).toLower().remove(punctuation).replace(' ', '-');
    const qsizetype earlier = plain.count(anchor);
    plain << anchor;
    all << (earlier == 0 ? anchor : anchor + '-' + QString::number(earlier));
  }
  return all;
}

QStringList allPages() {
  QStringList paths{"README.md"};
  for (const QString& name : QDir(sourceFolder() + "/docs").entryList({"*.md"})) {
    paths << "docs/" + name;
  }
  return paths;
}

QString contentsOf(const QString& path) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly)) {
    throw std::runtime_error((path + ": " + file.errorString()).toStdString());
  }
  return file.readAll();
}

bool shows(const QString& shown, const QString& actual) {
  QString pattern;
  for (const QString& line : plainLines(shown)) {
    QStringList parts = line.split(u'…');
    for (QString& part : parts) {
      part = QRegularExpression::escape(part);
    }
    pattern += line == u"…" ? "(?:.*\n)*" : parts.join(".*") + '\n';
  }
  return QRegularExpression(QRegularExpression::anchoredPattern(pattern))
      .match(plainLines(actual).join('\n') + '\n')
      .hasMatch();
}

}  // namespace daybook::test
