#include "demo/trouble.h"

#include "engine/protocol/monitors.h"
#include "engine/protocol/transactions.h"

namespace daybook::demo {

void beginStockTake(Client& client, Trade& /*trade*/) {
  client.call(protocol::CancelMonitor{forgotten_queue, "Counting the stock room"});
}

void sellNewLines(Client& client, Trade& trade) {
  constexpr Product jam{"4070", "Damson jam, 340 g", "Pantry", 425};
  constexpr Product cordial{"5050", "Elderflower cordial, 500 ml", "Drinks", 480};
  std::string lines = trade.delivery(jam, 24);
  lines += trade.delivery(cordial, 12);
  for (const Product* product : {&jam, &cordial, &jam}) {
    lines += trade.sale(product);
  }
  client.call(protocol::Submit{.body = lines});
}

void sendTestPayment(Client& client, Trade& trade) {
  client.call(protocol::Submit{.body = trade.payment(999, 1, "Bank feed test, please ignore")});
}

}  // namespace daybook::demo
