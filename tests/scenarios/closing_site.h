#pragma once

#include "tests/support/command_site.h"

namespace daybook::test {

// A site whose first day is 2020-01-01, with outside programs that a test can hold in mid-call.
//
//   sale {}            is posted by the program `post`, whose keys end with `post_keys`
//   a, b, c            are day targets, and so is `tally`, a script that counts its runs in `tally`
//
// Each call adds "NAME PARAM1 PARAM2" to the file `calls`. It then waits, with a descendant, while
// the site has the file "hold NAME PARAM1", and fails with 12 if it has "fail NAME PARAM1".
class ClosingSite : public CommandSite {
 public:
  static constexpr const char* first_day = "2020-01-01";

  // `more` ends site.toml.
  explicit ClosingSite(const QString& mode = "sync", const QString& post_keys = {},
                       const QString& more = {});

  void sell(const QString& key) const;
  void remove(const QString& name) const;
  // How many calls have begun that start with these words.
  int calls(const QString& start = {}) const;
  void awaitCalls(const QString& start, int count = 1) const;
  // The processes of the calls that were held, once there is one.
  QList<qint64> heldProcesses() const;

  QJsonValue day(const QString& date = first_day) const { return ask({"day", "show", date}); }
  // "succeeded pending …", in the targets' order.
  QString targetStates(const QString& date = first_day) const;
};

}  // namespace daybook::test
