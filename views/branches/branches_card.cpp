#include "views/branches/branches_card.h"

#include "models/branches/link_tables.h"
#include "models/site/live_query.h"
#include "models/strings.h"

namespace daybook::console {

Card* newBranchesCard(Shell& shell, Page& page) {
  LiveSite& site = shell.site();
  auto* links = LinkTables::glance(site, &page);
  TableView* view = shell.newTable(*links, "overview-links", LinkTables::tr("Branches"));
  auto* card = new Card(view->accessibleName(), view);
  card->hide();
  QObject::connect(&site, &LiveSite::ticked, links, &TableModel::tick);
  QObject::connect(view, &TableView::rowOpened, card, [&shell, links](int row) {
    shell.go({PageId::branches, {toQt(links->at(row).name)}});
  });

  auto* query = new LiveQuery(site, &page, LiveQuery::Repeat::always, std::chrono::seconds(1));
  QObject::connect(query, &LiveQuery::failed, links, &TableModel::fail);
  query->followCall(protocol::ListLinks{},
                    [&site, links, card](std::vector<protocol::LinkStatus> all) {
                      std::ranges::stable_partition(all, [&](const protocol::LinkStatus& link) {
                        return LinkTables::state(link, site.status().now).tone >= Tone::warning;
                      });
                      card->setVisible(!all.empty());
                      links->update(std::move(all));
                    });
  return card;
}

}  // namespace daybook::console
