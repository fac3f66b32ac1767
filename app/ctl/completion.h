#pragma once

#include <span>
#include <string>

namespace daybook::ctl {

// What the last of `words` may become, for the scripts in packaging/completion, which ask with
// `daybookctl --complete WORD...`. Each line has a word, a tab and its meaning. With no line, the
// shell offers file names.
std::string completions(std::span<const std::string> words);

}  // namespace daybook::ctl
