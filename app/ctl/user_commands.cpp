#include <termios.h>
#include <unistd.h>

#include <iostream>

#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/table.h"
#include "engine/protocol/access.h"

namespace daybook::ctl {
namespace {

std::string passwordLine() {
  std::string line;
  std::getline(std::cin, line);
  if (line.ends_with('\r')) {
    line.pop_back();
  }
  if (!isUtf8(line)) {
    fail(ErrorCode::invalid, "the password is not UTF-8 text");
  }
  return line;
}

// From standard input, since anybody can see a process's arguments.
std::string readPassword() {
  termios usual{};
  if (::tcgetattr(STDIN_FILENO, &usual) != 0) {
    return passwordLine();
  }
  termios quiet = usual;
  quiet.c_lflag = (quiet.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
  ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
  const std::shared_ptr<void> restore(
      nullptr, [&](void* /*none*/) { ::tcsetattr(STDIN_FILENO, TCSANOW, &usual); });
  std::fputs("Password: ", stderr);
  std::string password = passwordLine();
  std::fputs("Once more: ", stderr);
  if (passwordLine() != password) {
    fail(ErrorCode::invalid, "the two passwords differ");
  }
  return password;
}

Report userReport(std::string_view verb, const Answer<protocol::UserInfo>& user) {
  return {user.json, fmt::format("{} {}, who has the {} role.\n", verb, printable(user.value.name),
                                 nameOf(user.value.role))};
}

Report runUserAdd(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  return userReport(
      "Added", invocation.ask(protocol::AddUser{
                   arguments.text("NAME"), *arguments.parsed("--role", protocol::parseNamed<Role>),
                   readPassword()}));
}

Report runUserChange(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (!arguments.has("--role") && !arguments.has("--password")) {
    fail(ErrorCode::usage, "give --role, --password or both");
  }
  return userReport(
      "Changed", invocation.ask(protocol::ChangeUser{
                     arguments.text("NAME"), arguments.parsed("--role", protocol::parseNamed<Role>),
                     arguments.has("--password") ? std::optional(readPassword()) : std::nullopt}));
}

Report runUserList(Invocation& invocation) {
  const auto [users, json] = invocation.ask(protocol::ListUsers{});
  Table table({"NAME", "ROLE", "ADDED", "LAST SIGNED IN"});
  for (const protocol::UserInfo& user : users) {
    table.add({user.name, std::string(nameOf(user.role)), invocation.localTime(user.added_at),
               user.signed_in_at ? invocation.localTime(*user.signed_in_at) : "never"});
  }
  return {json, users.empty() ? "There are no users.\n" : table.text()};
}

Report runUserRemove(Invocation& invocation) {
  const std::string name = invocation.arguments().text("NAME");
  return {invocation.ask(protocol::RemoveUser{name}).json,
          fmt::format("Removed {}.\n", printable(name))};
}

Report runAddress(Invocation& invocation) {
  const auto [address, json] = invocation.ask(protocol::GetAddress{});
  if (!address.url) {
    return {json, "The site is not on the network. Set `listen` under [api] in site.toml.\n"};
  }
  std::string text = fmt::format("URL          {}\n", printable(*address.url));
  if (address.fingerprint) {
    text += fmt::format("Fingerprint  {}\n", printable(*address.fingerprint));
  }
  if (address.ca_file) {
    text += fmt::format("CA file      {}, in the site's folder\n", printable(*address.ca_file));
  }
  return {json, text};
}

}  // namespace

Command userCommand() {
  const Parameter name{"NAME", "What the person signs in as", Occurs::required};
  const std::string roles = "One of " + allNames<Role>();
  return group("user", "Let people sign in at a console",
               {{"add",
                 "Add a user, with a password that is typed or piped in",
                 {name, {"--role ROLE", roles, Occurs::required}},
                 runUserAdd},
                {"change",
                 "Give a user another role or password, and end their sessions",
                 {name, {"--role ROLE", roles}, {"--password", "Read a new one, as `add` does"}},
                 runUserChange},
                {"list", "List the users", {}, runUserList},
                {"remove", "Remove a user, and end their sessions", {name}, runUserRemove}});
}

Command addressCommand() {
  return {"address", "Show the site's URL and its certificate's fingerprint", {}, runAddress};
}

}  // namespace daybook::ctl
