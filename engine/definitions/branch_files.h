#pragma once

#include <map>
#include <string>

#include "engine/values/date.h"

namespace daybook {

struct NewBranch {
  std::string id;
  Date first_day;
  // How it reaches its parent: "url" or "folder", and that key's value.
  std::string carrier;
  std::string address;
  // Whether its parent's certificate will be beside it, as PARENT.crt.
  bool has_certificate = false;
};

// The definitions of a branch that posts as its parent does, and shares all master files with it.
// Both sets of files are by path. It expects its secret as PARENT.secret.
std::map<std::string, std::string> filesOfBranch(const std::map<std::string, std::string>& parent,
                                                 const NewBranch& branch);

// What to add to the parent's site.toml for it. The secret is BRANCH.secret.
std::string linkToBranch(const NewBranch& branch, bool must_report);

}  // namespace daybook
