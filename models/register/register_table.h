#pragma once

#include "engine/protocol/transactions.h"
#include "models/site/live_site.h"
#include "models/tables/row_table.h"

namespace daybook::console {

// A window on the register, newest first. It holds a bounded run of rows and pages by position
// either way, dropping rows at the far end.
class RegisterTable : public RowTable<protocol::RegisterRow> {
  Q_OBJECT

 public:
  struct Size {
    int page = 200;
    int capacity = 1000;
  };

  RegisterTable(LiveSite& site, Size size, QObject* parent);
  ~RegisterTable() override;

  // Starts again from the newest row that matches. The filter's positions and limit are ignored.
  void setFilter(const protocol::ListRegister& filter);

  // Whether new postings may come in at the top.
  void setFollowing(bool following);
  bool following() const { return following_; }
  void setHeld(bool held) override;
  bool live() const { return following_ && !held_ && !hasNewer(); }

  // Whether rows above the first were dropped to make room.
  bool hasNewer() const { return dropped_newer_; }
  void fetchOlder();
  void fetchNewer();

 Q_SIGNALS:
  // The rows, or one of the answers above, may have changed.
  void windowChanged();

 private:
  struct Slice;
  static std::vector<Column<protocol::RegisterRow>> columns(const LiveSite& site);
  template <class Read>
  void fetch(Read read, void (RegisterTable::*take)(const Slice&));
  void catchUp();
  void takeOlder(const Slice& slice);
  void takeNewer(const Slice& slice);
  void takeNewest(const Slice& slice);
  void prepend(const Slice& slice);

  LiveSite& site_;
  Size size_;
  protocol::ListRegister filter_;
  // The rows are all the matches from `older_` up to `top_`. With no `older_` they go back to the
  // register's start; with no `top_` nothing has been read yet.
  std::optional<LogPosition> top_;
  std::optional<LogPosition> older_;
  bool dropped_newer_ = false;
  bool following_ = false;
  bool held_ = false;
  bool outdated_ = true;
  bool fetching_ = false;
  std::stop_source superseded_;
};

}  // namespace daybook::console
