#pragma once

#include <fmt/core.h>

#include <QTest>

#include "engine/dispatch/event.h"
#include "engine/protocol/dispatch.h"
#include "engine/values/text.h"
#include "tests/support/suite.h"
#include "tests/support/test_site.h"

namespace daybook::test {

inline constexpr const char* usual_queue = "IBEV.UNORDERED.DISPATCH.QUEUE";
inline constexpr const char* to_file = "\nadapters = [{ program = 'out' }]\n";

// The tests' shop, with a program `out` that appends to out.txt, and a queue of each kind:
// IBEV.UNORDERED.MINE, IN.ORDER and AWAY, which is remote.
inline Files eventShop(const std::string& more, Files extra = {}) {
  return Shop{.more =
                  "[program.out]\nfile = 'out.txt'\n[dispatch.'IBEV.UNORDERED.MINE']\n"
                  "[dispatch.'IN.ORDER']\n[dispatch.AWAY]\nremote = 'ho'\n" +
                  more,
              .extra = std::move(extra)}
      .files();
}

// The data of each event in out.txt, a line for each, once nothing more can run.
inline std::string deliveredData(const TestSite& site) {
  site.drain();
  const std::string lines = site.files().read("out.txt");
  std::string data;
  for (const std::string_view line : split(lines, '\n')) {
    data.append(dataOfEvent(line)).append(line.empty() ? "" : "\n");
  }
  return data;
}

inline std::vector<ItemId> stuckIds(const TestSite& site) {
  std::vector<ItemId> ids;
  for (const protocol::ItemInfo& item : site.call(protocol::ListStuck{})) {
    ids.push_back(item.id);
  }
  return ids;
}

}  // namespace daybook::test
