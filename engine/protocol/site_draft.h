#pragma once

#include "engine/protocol/files.h"
#include "engine/protocol/site.h"

// A site that is proposed from a sample file, and that its user may amend before it is written.
namespace daybook::protocol {

inline constexpr int most_draft_decimals = 6;

// What the user has said already. The rest is proposed.
struct DraftChoices {
  std::optional<std::string> currency;
  std::optional<int> money_decimals;
  FileOptions options;
};

struct DraftField : FieldInfo {
  std::string column;
  std::string example;
};

struct SiteDraft {
  std::string currency;
  int money_decimals = 2;
  std::vector<DraftField> fields;
  // SQL; empty for none.
  std::string amount;
  // How files like the sample are read. A batch name stands for each file's own name.
  FileOptions options;
  // The fields that the master file is made from; each is empty if there is none.
  std::string item;
  std::string description;
  std::string quantity;
  std::string price;
  // What would keep the sample itself from being accepted.
  std::vector<std::string> problems;
};

}  // namespace daybook::protocol
