#include "app/console/local_host.h"

#include "demo/demo.h"
#include "engine/site/open_site.h"
#include "engine/site/restore.h"
#include "engine/templates/draft.h"
#include "engine/templates/templates.h"

namespace daybook::console {
namespace {

class LocalHost : public EngineHost {
 public:
  std::vector<TemplateChoice> templates() const override {
    std::vector<TemplateChoice> choices;
    for (const SiteTemplate& offered : siteTemplates()) {
      choices.push_back({offered.name, offered.summary});
    }
    return choices;
  }

  Drafter drafter() const override { return draftSite; }

  void create(const protocol::SiteDraft& draft, const std::filesystem::path& folder) override {
    writeDraft(draft, folder);
  }

  void create(const std::string& template_name, const std::filesystem::path& folder) override {
    writeTemplate(template_name, folder);
  }

  SitePlace open(const std::filesystem::path& folder, const std::stop_token& stop) override {
    const std::filesystem::path place =
        std::filesystem::weakly_canonical(std::filesystem::absolute(folder));
    engine_ = openSite({.folder = place, .may_create = true}, false, stop).engine;
    return {place, engine_ ? Hosting::embedded : Hosting::attached};
  }

  SitePlace openDemo() override {
    demo_ = std::make_unique<Demo>();
    return {demo_->folder(), Hosting::demo};
  }

  protocol::Restored restore(const std::filesystem::path& folder,
                             const std::filesystem::path& backup) override {
    return restoreSite(folder, backup);
  }

  void close() override {
    engine_.reset();
    demo_.reset();
  }

 private:
  std::unique_ptr<Engine> engine_;
  std::unique_ptr<Demo> demo_;
};

}  // namespace

std::unique_ptr<EngineHost> makeLocalHost() {
  return std::make_unique<LocalHost>();
}

}  // namespace daybook::console
