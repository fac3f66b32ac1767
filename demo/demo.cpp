#include "demo/demo.h"

#include <QDir>
#include <QTemporaryDir>

#include "demo/branches.h"
#include "demo/morning.h"
#include "demo/past_days.h"
#include "demo/tills.h"
#include "engine/site/open_site.h"
#include "engine/templates/templates.h"

namespace daybook {

// In the order of starting, so that they stop in reverse.
struct Demo::Shop {
  QTemporaryDir scratch{QDir::temp().filePath("daybook-demo-XXXXXX")};
  OpenSite site;
  std::optional<demo::Tills> tills;
  std::optional<demo::Branches> branches;
};

Demo::Demo() : shop_(std::make_unique<Shop>()) {
  if (!shop_->scratch.isValid()) {
    fail(ErrorCode::unavailable, "cannot make a folder for the demo in {}: {}",
         QDir::tempPath().toStdString(), shop_->scratch.errorString().toStdString());
  }
  writeEmbedded("demo/shop", folder());
  demo::Trade trade;
  demo::playPastDays(folder(), trade);
  demo::playMorning(folder(), trade);
  // Only now, since an unread file would have stopped the past days from ending.
  std::filesystem::create_directories(folder() / "inbox");
  std::filesystem::rename(folder() / "web-orders.csv", folder() / "inbox/web-orders.csv");
  shop_->site = openSite({.folder = folder()});
  shop_->tills.emplace(folder(), std::move(trade));
  shop_->branches.emplace(folder());
}

Demo::~Demo() = default;

std::filesystem::path Demo::folder() const {
  return shop_->scratch.filePath("quayside").toStdString();
}

}  // namespace daybook
