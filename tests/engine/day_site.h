#pragma once

#include "engine/protocol/days.h"
#include "tests/support/test_site.h"

namespace daybook::test {

// The shop on its first day, with targets that are one shell script. A target notes each call in
// calls.log and its input in NAME.ACTION.json, and then runs the site's NAME.ACTION.sh if there is
// one.
class DaySite : public TestSite {
 public:
  // `day` goes into [day], and `more` ends site.toml.
  static Files filesWith(const std::vector<std::string>& targets, const std::string& day = {},
                         const std::string& more = {});

  explicit DaySite(const Files& files, std::string_view time = "2026-03-02T18:00:00Z")
      : TestSite(files, time) {}

  static Date first() { return Date::parse("2026-03-02"); }

  // "b.EXECUTE", "exit 3"
  void script(const std::string& call, const std::string& commands) const;
  // The targets that got that action, in order: "a b b".
  std::string called(const std::string& action = "EXECUTE") const;
  protocol::DayInfo day(Date date = first()) const;
  // Returns once it is no longer complete_in_progress.
  protocol::DayInfo end(protocol::EndDay request = {first()}) const;
  protocol::DayInfo after(DayState state, Date date = first()) const;
};

// "stuck b:3", with each target's code.
std::string namesOf(const std::vector<protocol::CheckFailure>& failures);
// "succeeded failed pending"
std::string statesOf(const protocol::DayInfo& day);

}  // namespace daybook::test
