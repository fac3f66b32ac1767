#pragma once

#include "app/ctl/arguments.h"
#include "app/ctl/command.h"

// The reason that the journal keeps with an action.
namespace daybook::ctl {

inline Parameter reasonOption(Occurs occurs = Occurs::optional) {
  return {"--reason TEXT", "Why, for the journal", occurs};
}

// Empty if none was given.
inline std::string reasonOf(const Arguments& arguments) {
  return arguments.text(reasonOption().name());
}

}  // namespace daybook::ctl
