#pragma once

#include "engine/definitions/definitions.h"
#include "engine/store/store.h"

namespace daybook {

// Keeps the versions of the definitions, and the one in force.
class Catalog final : public Participant {
 public:
  // Called in the commit that applies a version, lowest layer first, with current() already the
  // new one. It refuses by throwing, and may add to the changes that the user is told of.
  using OnApply = std::function<void(Commit& commit, const Definitions& previous,
                                     std::vector<std::string>& changes)>;

  explicit Catalog(Store& store);

  // While the engine is being wired.
  void addReader(SectionReader reader) { readers_.push_back(std::move(reader)); }
  void onApply(OnApply listener) { listeners_.push_back(std::move(listener)); }

  // For the writer. The pointer changes whenever the definitions do.
  const std::shared_ptr<const Definitions>& current() const { return staged_; }
  // For any other thread: as last committed.
  std::shared_ptr<const Definitions> published() const;

  // Any thread. Throws every problem found.
  Definitions read(const ReadFile& read_file) const;
  // Reads from the site's folder.
  ReadFile folderFiles() const;

  // Makes them a new version, unless the files are as they were. Gives the changes in words.
  std::vector<std::string> apply(Commit& commit, Definitions definitions);

  void reload(Database& db) override;
  void publish() override;

 private:
  Store& store_;
  std::vector<SectionReader> readers_;
  std::vector<OnApply> listeners_;
  std::shared_ptr<const Definitions> staged_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Definitions> published_;
};

}  // namespace daybook
