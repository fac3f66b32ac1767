#pragma once

#include "models/site/live_site.h"

namespace daybook::console {

// Opens and closes sites off the GUI thread, in the order asked, so that an engine has stopped
// before the next one starts. A request makes the earlier ones void.
class SiteOpener : public QObject {
  Q_OBJECT

 public:
  explicit SiteOpener(EngineHost& host) : host_(host) {}
  // Waits for the engine to stop.
  ~SiteOpener() override;

  std::vector<TemplateChoice> templates() const { return host_.templates(); }
  Drafter drafter() const { return host_.drafter(); }
  void open(const std::filesystem::path& folder);
  void create(const std::string& template_name, const std::filesystem::path& folder);
  void create(const protocol::SiteDraft& draft, const std::filesystem::path& folder);
  // Opens the site afterwards.
  void restore(const std::filesystem::path& folder, const std::filesystem::path& backup);
  void openDemo();
  void close();

 Q_SIGNALS:
  void opened(const daybook::console::ReachedSite& site);
  void restored(const daybook::protocol::Restored& outcome);
  void failed(const QString& why);

 private:
  void reach(std::function<SitePlace(const std::stop_token&)> start);

  EngineHost& host_;
  std::stop_source request_;
  Workers in_turn_{1};
};

}  // namespace daybook::console
