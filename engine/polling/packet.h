#pragma once

#include <filesystem>

#include "engine/polling/stream.h"
#include "engine/protocol/links.h"
#include "engine/values/error.h"
#include "engine/values/money.h"

namespace daybook::polling {

// An `answer` is a parent's word on a branch's change. Like all after it, it passes every filter.
BOOST_DEFINE_ENUM_CLASS(EntryKind, transaction, changes, answer, event, day_report, list_request,
                        listing, recover, recovered)

// What travels of one entry of the log.
struct Entry {
  EntryKind kind = EntryKind::transaction;
  // Its point's mark, by which it is taken once. A transaction has its key for that.
  std::int64_t mark = 0;
  std::string origin;
  std::string type;
  std::string key;
  // The day in which its origin posted it.
  Date date;
  Money amount;
  // JSON
  std::string data;
};

// One line, without its line break.
void appendEntry(std::string& text, const Entry& entry);
Entry parseEntry(std::string_view line);

struct PacketHead {
  Envelope envelope;
  // Amounts travel in minor units, so the two must agree on this: "GBP with 2 decimals".
  std::string money;
  protocol::SiteReport report;
  // Not 0 while the sender has lost history and has not recovered.
  std::int64_t lost_history = 0;
  // How many entries it has received.
  std::int64_t taken = 0;
  // Whether it has sent entries that it has no acknowledgement for.
  bool awaits_answer = false;
  // From a site that dials: it asks for news, and will wait this long.
  std::optional<Duration> listens_ms;
};
BOOST_DESCRIBE_STRUCT(PacketHead, (),
                      (envelope, money, report, lost_history, taken, awaits_answer, listens_ms))

struct Packet {
  PacketHead head;
  std::vector<Entry> entries;
};

// Compresses and encrypts what goes from one site to another. A packet cannot be read, changed,
// or passed off as going another way, without the link's secret.
class PacketSeal {
 public:
  PacketSeal(std::string_view secret, std::string_view from, std::string_view to);

  std::string seal(const Packet& packet) const;
  // Throws if it is damaged, or was sealed with another secret.
  Packet open(std::string_view sealed) const;

 private:
  std::string key_;
};

// For a packet that cannot be opened, whatever the reason.
Error unopenedPacket();

// The plain form, within the seal.
std::string packetText(const Packet& packet);
Packet parsePacket(std::string_view text);

}  // namespace daybook::polling
