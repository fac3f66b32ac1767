#pragma once

#include <unistd.h>

#include "engine/client/file_submission.h"
#include "engine/tables/text_source.h"
#include "tests/support/test_site.h"

namespace daybook::test {

inline protocol::FileProgress submitText(
    const TestSite& site, std::string_view text, protocol::FileOptions options,
    const OnFileProgress& on_progress = [](const auto& /*progress*/) { return true; }) {
  options.wait = true;
  const Descriptor file = tables::memoryFile(text);
  ::lseek(file.get(), 0, SEEK_SET);
  return submitFile(site.client(), file, "sales.csv", options, on_progress);
}

// The files that `write` puts into a folder.
template <class Write>
Files written(const Write& write) {
  const TestFolder folder;
  Files files;
  for (const std::string& name : write(folder.path())) {
    files[name] = folder.read(name);
  }
  return files;
}

// For the test shop: rows that sell nothing, so that its stock never runs out.
inline std::string manyRows(int count, int receipts) {
  std::string text = "receipt,item,quantity,price,note\n";
  for (int row = 0; row < count; ++row) {
    text += fmt::format("r{},A,0,2.50,line {}\n", row % receipts, row);
  }
  return text;
}

}  // namespace daybook::test
