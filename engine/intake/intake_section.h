#pragma once

#include "engine/definitions/definitions.h"
#include "engine/intake/inbox.h"
#include "engine/protocol/files.h"

namespace daybook::intake {

struct IntakeDefinition {
  std::string name;
  // From the site's folder.
  std::filesystem::path folder;
  std::string pattern;
  // How long a file must stay unchanged before it is read.
  Duration settle{};
  // A batch name stands for each file's own name.
  protocol::FileOptions options;
};

// A part of the Definitions.
struct Intakes {
  std::vector<IntakeDefinition> all;

  Inbox inboxOf(const IntakeDefinition& intake, const std::filesystem::path& site) const;
};

// A message about a file, with the options of `submit` spelled as an intake has them.
std::string inIntakeTerms(std::string_view message);

// A SectionReader.
void readIntakes(const Section& root, Definitions& definitions);

}  // namespace daybook::intake
