#pragma once

#include "engine/polling/outbox.h"

namespace daybook::polling {

// Lists this site's records for a peer, compares a peer's list with them, and sends them. Each of
// these walks a whole master file or day, a slice to a commit.
class Comparison {
 public:
  Comparison(Store& store, Catalog& catalog, SharedMasters& masters, Outbox& outbox)
      : store_(store), catalog_(catalog), masters_(masters), outbox_(outbox) {}

  // For the writer: asks the peer for its master records, or for its transactions of a day.
  void askForMasters(Commit& commit, const LinkDefinition& link, LinkState& state);
  void askForDay(Commit& commit, const LinkDefinition& link, LinkState& state, Date date);
  // For the writer: what the peer sends to these two.
  void takeRequest(Commit& commit, const LinkDefinition& link, std::string_view json);
  void takeListing(Commit& commit, const LinkDefinition& link, std::string_view json);

  // Any thread: sends all that passes the send filter, or only what differs.
  void load(const protocol::LoadLink& request, const Reply<protocol::Loaded>& reply);

  // Any thread: whether a walk is under way.
  bool busy() const { return walks_ > 0; }

  // Where a walk has come to.
  struct Cursor {
    std::size_t master = 0;
    std::optional<Image> after;
    std::int64_t position = 0;
    std::string key;
    std::int64_t count = 0;
  };
  // A key and, as JSON, what the site has under it.
  using Listed = std::vector<std::vector<std::string>>;

 private:
  // A slice moves the cursor on, and tells whether there is more.
  using Slice = std::function<bool(Commit&, const LinkDefinition&, Cursor&)>;
  using Walked = std::function<void(const std::optional<Error>&, const Cursor&)>;

  void walk(const std::string& link, const std::string& actor, const Slice& slice,
            const Walked& done, const Cursor& from);
  void ask(Commit& commit, const LinkDefinition& link, LinkState& state,
           const std::string& subject);
  bool list(Commit& commit, const LinkDefinition& link, const std::string& subject,
            std::string_view origin, Cursor& cursor, Listed& listed);
  bool compareSlice(Commit& commit, const LinkDefinition& link, const std::string& subject,
                    Cursor& cursor);
  bool loadSlice(Commit& commit, const LinkDefinition& link, bool differences, Cursor& cursor);

  Store& store_;
  Catalog& catalog_;
  SharedMasters& masters_;
  Outbox& outbox_;
  std::atomic<int> walks_ = 0;
};

std::vector<protocol::Difference> listDifferences(const protocol::ListDifferences& request,
                                                  const Reading& reading);

}  // namespace daybook::polling
