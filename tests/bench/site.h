#pragma once

#include "tests/bench/http.h"
#include "tests/bench/process.h"
#include "tests/bench/sale.h"

// Daybook as its users reach it: through daybookctl, HTTP and the public views.
namespace daybook::bench {

Command daybookctl(const std::filesystem::path& site, const std::vector<std::string>& arguments);
// console-pace, which drives the real window off screen. A site of its own goes in `scratch`.
Command consolePace(const std::filesystem::path& scratch,
                    const std::vector<std::string>& arguments);

// A new site with the definitions in site/, whose engine serves on loopback.
class ServedSite {
 public:
  // Replaces whatever is in `folder`.
  // `more` ends its site.toml.
  explicit ServedSite(std::filesystem::path folder, std::string_view more = {});

  HttpConnection connect() const { return {port_, token_}; }
  // One of the counts under "totals" in the status, such as "posted".
  std::int64_t count(std::string_view name);
  std::string today();
  // Sums the register and master files.
  Totals masters() const;
  // The same, having checked the audit trail and that nothing waits.
  Totals totals();
  double peakResidentMib() const { return engine_.peakResidentMib(); }

 private:
  std::filesystem::path folder_;
  std::string token_;
  Port port_ = freePort();
  Process engine_;
  std::optional<HttpConnection> watcher_;
};

}  // namespace daybook::bench
