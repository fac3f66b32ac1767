#include "models/help/manual.h"

#include <QDir>
#include <QRegularExpression>

#include <array>

namespace daybook::console::manual {
namespace {

Chapter readChapter(const QUrl& url) {
  QFile file(fileOf(url));
  const QString text =
      file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  static const QRegularExpression heading("^# (.+)$", QRegularExpression::MultilineOption);
  return {url, heading.match(text).captured(1), text};
}

}  // namespace

std::vector<Chapter> chapters() {
  const QList leading{frontPage(),           chapter("console"), chapter("operator"),
                      chapter("supervisor"), chapter("support"), chapter("administrator")};
  std::vector<Chapter> all{readChapter(frontPage())};
  for (const QFileInfo& file : QDir(":/manual/docs").entryInfoList({"*.md"})) {
    all.push_back(readChapter(chapter(file.completeBaseName())));
  }
  std::ranges::sort(all, {}, [&](const Chapter& each) {
    return std::pair(leading.contains(each.url) ? leading.indexOf(each.url) : leading.size(),
                     each.title.toLower());
  });
  return all;
}

QUrl chapter(const QString& name) {
  return {"qrc:/manual/docs/" + name + ".md"};
}

QUrl frontPage() {
  return {"qrc:/manual/README.md"};
}

QUrl topicOf(std::optional<PageId> page) {
  constexpr std::array anchors{"overview",     "monitors", "business-day", "stuck",
                               "register",     "dispatch", "branches",     "jobs",
                               "master-files", "journal",  "definitions",  "access"};
  QUrl url = chapter("console");
  url.setFragment(page ? anchors.at(static_cast<std::size_t>(*page)) : "welcome");
  return url;
}

bool has(const QUrl& url) {
  return url.scheme() == "qrc" && QFileInfo(fileOf(url)).isFile();
}

QString fileOf(const QUrl& url) {
  return ':' + url.path();
}

QString anchorOf(const QString& heading) {
  static const QRegularExpression punctuation(R"([^\w\- ])",
                                              QRegularExpression::UseUnicodePropertiesOption);
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

}  // namespace daybook::console::manual
