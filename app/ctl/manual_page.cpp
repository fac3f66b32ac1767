#include "app/ctl/manual_page.h"

#include <fmt/format.h>

#include "app/ctl/help.h"
#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

constexpr std::string_view manual_frame =
    R"(.TH DAYBOOKCTL 1 "" "Daybook {version}" "Daybook Manual"
.nh
.ad l
.SH NAME
daybookctl \- run and control a Daybook site
.SH SYNOPSIS
.B daybookctl
{synopsis}
.SH DESCRIPTION
Daybook accepts transactions, posts each exactly once, ends the business day, runs jobs, dispatches
events and polls between sites.
A site is a folder with its definitions, in \fIsite.toml\fR, and its database.
.PP
A command talks to the site's engine, which is that of \fBserve\fR or of an open console.
If there is none, it runs one for its own duration.
Such an engine works the queues only for a command that waits for them, such as \fBdrain\fR.
.SH OPTIONS
These may stand anywhere on the line.
{options}{commands}.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Refused or failed.
.TP
.B 2
Wrong usage.
.SH ENVIRONMENT
.TP
.B DAYBOOK_SITE
The site's folder, unless \fB\-\-site\fR names one.
.SH FILES
.TP
.I \(ti/.config/daybook/pinned/
The certificates that \fB\-\-fingerprint\fR has confirmed.
.SH EXAMPLES
{examples}.SH SEE ALSO
.BR daybook (1),
.BR daybook\-host (8)
.PP
The whole manual is in \fIshare/doc/daybook\fR, below \fI/usr\fR or \fI/usr/local\fR.
)";

// Text that roff prints as it is, but for `this`, which becomes bold.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  bool bold = false;
  for (const char letter :
       withTerms(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\"", "\\(dq"}})) {
    if (letter == '`') {
      bold = !bold;
      escaped += bold ? "\\fB" : "\\fR";
    } else {
      escaped += letter;
    }
  }
  return escaped + '\n';
}

std::string roffParameters(const Command& command) {
  std::string text;
  for (const Parameter& parameter : command.parameters) {
    text += ".TP\n" + roff('`' + label(parameter) + '`') + roff(explanation(parameter) + '.');
  }
  return text;
}

std::string roffExamples(const Command& command) {
  std::string text;
  for (const std::string& example : command.examples) {
    text += ".br\n" + roff("$ daybookctl " + example);
  }
  return text.empty() ? "" : ".PP\n" + text;
}

std::string roffCommand(const std::string& path, const Command& command) {
  if (command.run == nullptr) {
    std::string text;
    for (const Command& each : command.subcommands) {
      text += roffCommand(path + ' ' + each.name, each);
    }
    return text;
  }
  const std::string details = roffParameters(command) + roffExamples(command);
  return ".TP\n" + roff(fmt::format("`{}` {}", path, synopsis(command))) +
         roff(command.summary + '.') + (details.empty() ? "" : ".RS\n" + details + ".RE\n");
}

}  // namespace

std::string manualPage() {
  std::string commands = ".SH COMMANDS\n";
  std::string_view heading;
  for (const Command& command : program().subcommands) {
    if (std::exchange(heading, command.heading) != command.heading) {
      commands += fmt::format(".SS {}\n", heading);
    }
    commands += roffCommand(command.name, command);
  }
  return fmt::format(manual_frame, fmt::arg("version", version()),
                     fmt::arg("synopsis", synopsis(program())),
                     fmt::arg("options", roffParameters(program())), fmt::arg("commands", commands),
                     fmt::arg("examples", roffExamples(program())));
}

}  // namespace daybook::ctl
