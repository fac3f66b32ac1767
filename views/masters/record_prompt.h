#pragma once

#include "engine/protocol/masters.h"
#include "views/shell/shell.h"

namespace daybook::console {

// What a prompt is about, as it was on screen when the user asked.
struct RecordInHand {
  std::string master;
  std::vector<protocol::RecordField> fields;
  // Nothing for a new one.
  std::optional<protocol::Record> record;
  // "item 85123A"
  QString name;
};

// Adds or alters.
void askToPutRecord(Shell& shell, const RecordInHand& subject);
void askToDeleteRecord(Shell& shell, const RecordInHand& subject);
}  // namespace daybook::console
