#pragma once

#include <QUrl>

#include <optional>
#include <vector>

#include "models/place.h"

// The README and docs/*.md, which the build embeds.
namespace daybook::console::manual {

struct Chapter {
  QUrl url;
  // Its first heading.
  QString title;
  QString markdown;
};

// The README, the console's page and the guides, and then the rest by title.
std::vector<Chapter> chapters();
// By its file's name, without the ending.
QUrl chapter(const QString& name);
QUrl frontPage();
// With no page, the Welcome page's.
QUrl topicOf(std::optional<PageId> page);
bool has(const QUrl& url);
// Where a resource of the manual can be read.
QString fileOf(const QUrl& url);
// What links to a heading end with, as on GitHub: "When a close fails" is "when-a-close-fails".
QString anchorOf(const QString& heading);

}  // namespace daybook::console::manual
