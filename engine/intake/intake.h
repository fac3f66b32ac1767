#pragma once

#include "engine/books/books.h"
#include "engine/intake/folder_reader.h"
#include "engine/intake/uploads.h"
#include "engine/protocol/intakes.h"

namespace daybook::intake {

// Transactions that come as files: uploaded, or dropped into a folder.
class Intake final : public Condition {
 public:
  Intake(const Services& services, Operations& operations, Books& books);

  // For an engine that stays: watches the folders.
  void start() { reader_.keepReading(); }
  // While the writer still runs.
  void stop();

  std::vector<Finding> stopsClose(Database& db, const Definitions& definitions,
                                  Date day) const override;
  std::vector<Finding> alarms(Database& db, const Definitions& definitions,
                              Instant now) const override;

 private:
  void makeFolders() const;
  std::vector<protocol::IntakeStatus> statuses() const;
  std::vector<Finding> findings(const Definitions& definitions, bool with_unread) const;
  // Moves a rejected file, off the loop, and then journals that.
  void dealWith(const std::string& intake, std::function<void(const Inbox&)> move,
                std::function<void(Commit&)> record, const Reply<protocol::Done>& reply);

  Services services_;
  Operations& operations_;
  Uploads uploads_;
  FolderReader reader_;
};

}  // namespace daybook::intake
