#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/protocol/site_draft.h"
#include "engine/protocol/upkeep.h"

namespace daybook::console {

// Where a site's engine runs, as this window sees it.
enum class Hosting { attached, embedded, demo, remote };

struct SitePlace {
  // Empty for a remote site.
  std::filesystem::path folder;
  Hosting hosting = Hosting::attached;
};

struct TemplateChoice {
  std::string name;
  std::string summary;
};

// Proposes a site for a sample file. It blocks, and may throw an Error.
using Drafter = protocol::SiteDraft (*)(const std::filesystem::path& sample,
                                        const protocol::DraftChoices& choices);

// All that the window needs of the engine beyond its socket. It holds one site at a time. Calls may
// block and throw an Error; but for the first two, they come one by one and never from the GUI
// thread.
class EngineHost {
 public:
  virtual ~EngineHost() = default;

  virtual std::vector<TemplateChoice> templates() const = 0;
  virtual Drafter drafter() const = 0;
  virtual void create(const protocol::SiteDraft& draft, const std::filesystem::path& folder) = 0;
  virtual void create(const std::string& template_name, const std::filesystem::path& folder) = 0;
  // Starts the site's engine, unless one runs already.
  virtual SitePlace open(const std::filesystem::path& folder, const std::stop_token& stop) = 0;
  virtual SitePlace openDemo() = 0;
  // Once no engine runs there.
  virtual protocol::Restored restore(const std::filesystem::path& folder,
                                     const std::filesystem::path& backup) = 0;
  // Stops the engine, if it is this process's.
  virtual void close() = 0;
};

}  // namespace daybook::console
