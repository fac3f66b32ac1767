#pragma once

#include <deque>

#include "engine/protocol/links.h"
#include "tests/support/test_site.h"

namespace daybook::test {

// One site of a chain. Its engine is a command's, so it exchanges only when it is polled. Its
// packets go through its own folder `box`, from which a test carries them.
//
//   item(code, name, price, on_hand)   on_hand is local
//   barcode(digits, code)              with a foreign key to item
//   sale {item, quantity, price}       refuses an unknown item
class ChainSite {
 public:
  // `links` ends site.toml. All but "ho" have the parent "ho".
  ChainSite(std::string id, const std::string& links, const std::string& more_schema = {});

  // A [link.PEER] that passes everything. `keys` are added, or replace those of the same name.
  static std::string linkTo(const std::string& peer, std::map<std::string, std::string> keys = {});

  const std::string& id() const { return id_; }
  const TestFolder& files() const { return folder_; }
  TestClock& clock() { return clock_; }

  template <class Operation>
  typename Operation::Response call(Operation operation) const {
    return open_.client->call(std::move(operation));
  }
  // "item", "code=A price=1.00"
  void put(const std::string& master, const std::string& fields) const;
  void remove(const std::string& master, const std::string& key) const;
  void sell(const std::string& key, const std::string& item = "A", std::int64_t quantity = 1) const;
  protocol::LinkStatus link(const std::string& peer = "ho") const;
  std::vector<protocol::ItemInfo> stuck() const { return call(protocol::ListStuck{}); }
  std::string sql(const std::string& query) const;
  // The shared columns of both master files.
  std::string masters() const;
  std::string registered() const {
    return sql("SELECT origin, key FROM daybook_register ORDER BY 1, 2");
  }

  // The database, as it is between two engines.
  std::string copy();
  void replaceWith(const std::string& database);
  void restart();
  // A real engine takes the site, is told to poll, and is killed that much later.
  void crash(std::chrono::microseconds after);

 private:
  void stop();

  std::string id_;
  TestFolder folder_;
  TestClock clock_;
  OpenSite open_;
};

struct PacketFile {
  std::string name;
  std::string bytes;
};

// Polls the site, and takes the packets that it has written out of its box.
std::vector<PacketFile> pollAndCollect(const ChainSite& site);
// Puts the packet in the box of each of the sites that it is for.
void deliver(const PacketFile& packet, const std::vector<ChainSite*>& sites);
// Carries packets faithfully until a round has none that moves a stream on. Throws if that never
// happens.
void settle(const std::vector<ChainSite*>& sites);

// A head office and branches b1, b2 and so on, which all have the item A at 10.00.
struct Chain {
  // The keys are for head office's links, and for each branch's.
  explicit Chain(int branches, const std::map<std::string, std::string>& down = {},
                 const std::map<std::string, std::string>& up = {}, const std::string& more = {});

  void settle() const { test::settle(all); }

  std::deque<ChainSite> sites;
  std::vector<ChainSite*> all;
  ChainSite& ho;
  ChainSite& b1;
};

}  // namespace daybook::test
