#include "views/monitors/broker_card.h"

#include "models/monitors/broker_table.h"
#include "models/site/live_query.h"
#include "views/widgets/card.h"
#include "views/widgets/table_view.h"

namespace daybook::console {
namespace {

class BrokerCard : public QObject {
  Q_DECLARE_TR_FUNCTIONS(BrokerCard)

 public:
  explicit BrokerCard(Shell& shell)
      : QObject(&shell),
        site_(shell.site()),
        table_(new BrokerTable(site_, this)),
        view_(shell.newTable(*table_, "brokers", tr("Brokers"))),
        card_(new Card(down({view_}))),
        // A connection comes and goes without a commit.
        query_(new LiveQuery(site_, &shell, LiveQuery::Repeat::always, std::chrono::seconds(1))) {
    view_->fitRows(3);
    card_->hide();

    shell.addConcerns([this] { return table_->concerns(site_.status().now); });
    connect(query_, &LiveQuery::failed, table_, &TableModel::fail);
    connect(&site_, &LiveSite::statusChanged, this, &BrokerCard::followDefinitions);
    followDefinitions();
  }

  Card* card() { return card_; }

 private:
  void followDefinitions() {
    if (std::exchange(definitions_, site_.status().definitions) != site_.status().definitions) {
      query_->followCall(protocol::ListBrokers{}, std::bind_front(&BrokerCard::take, this));
    }
  }

  void take(const std::vector<protocol::BrokerStatus>& brokers) {
    table_->update(brokers);
    card_->setVisible(!brokers.empty());
    if (brokers.empty()) {
      query_->stop();
    }
  }

  LiveSite& site_;
  BrokerTable* table_;
  TableView* view_;
  Card* card_;
  LiveQuery* query_;
  std::int64_t definitions_ = -1;
};

}  // namespace

QWidget* newBrokerCard(Shell& shell) {
  return (new BrokerCard(shell))->card();
}

}  // namespace daybook::console
