#pragma once

#include "engine/polling/outbox.h"
#include "engine/queues/queues.h"

namespace daybook::polling {

// Applies the peers' file maintenance. A parent's change is simply taken. A branch's is judged, and
// answered with the values that resulted, so both end with the same whatever came between.
// What cannot be applied becomes a stuck item, which holds back only its own record. For the
// writer.
class ReceivedChanges final : public ItemKind {
 public:
  static constexpr std::string_view kind = "change";

  ReceivedChanges(Catalog& catalog, Books& books, Maintenance& maintenance, Monitors& monitors,
                  Queues& queues, SharedMasters& masters, Outbox& outbox);

  // Whether it was applied at once.
  bool take(Commit& commit, const LinkDefinition& link, const Change& change);
  protocol::Conflict describe(Database& db, const Item& item);

  std::string_view name() const override { return kind; }
  const ProgramDefinition* programOf(const Item& /*item*/) const override { return nullptr; }
  Call callFor(const Item& /*item*/) const override { return {}; }
  bool guardsItself() const override { return true; }
  void run(Commit& commit, const Item& item) override;
  StuckClass classOfFailure() const override { return failure_class_; }
  void finish(Commit& commit, const Item& item) override { answer(commit, item); }
  void discard(Commit& commit, const Item& item) override { answer(commit, item); }

 private:
  std::optional<std::string> conflictOf(const Change& change,
                                        const std::optional<Image>& ours) const;
  void answer(Commit& commit, const Item& item);

  Catalog& catalog_;
  Books& books_;
  Maintenance& maintenance_;
  Monitors& monitors_;
  Queues& queues_;
  SharedMasters& masters_;
  Outbox& outbox_;
  StuckClass failure_class_ = StuckClass::refused;
};

// An image as users see it, with money as strings.
protocol::RawJson shownImage(const Definitions& definitions, std::string_view master,
                             std::optional<Image> image);

}  // namespace daybook::polling
