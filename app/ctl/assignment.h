#pragma once

#include "app/ctl/arguments.h"
#include "engine/values/text.h"

namespace daybook::ctl {

// Each FIELD=VALUE that was given for the parameter.
inline std::vector<std::pair<std::string, std::string>> assignments(const Arguments& arguments,
                                                                    const std::string& name) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& given : arguments.all(name)) {
    const std::size_t sign = given.find('=');
    if (sign == 0 || sign == std::string::npos) {
      fail(ErrorCode::usage, "{} is not of the form FIELD=VALUE", cited(given));
    }
    pairs.emplace_back(given.substr(0, sign), given.substr(sign + 1));
  }
  return pairs;
}

}  // namespace daybook::ctl
